"""Reviews that meet a countdown, a login, a deletion, a long queue or an upgrade."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client

from games.models import Game
from games.play.endings import resign, seal_until
from infra import clock
from infra.search_jobs import Rotation, search_jobs
from puzzles.models import GameToSearch
from reviews import jobs, leases, news
from reviews.actions import request_review, request_reviews
from reviews.models import Review
from reviews.queries import review_of, rivals_of
from tests import factories
from tests.reviews.scenes import TRAP, played
from tests.reviews.test_api import LOST, asked_review, call, code, work
from workflows.deleting import delete_account
from workflows.merging import merge_guest

pytestmark = pytest.mark.django_db


def page(game):
    client = Client()
    client.force_login(game.player)
    return client.get(f"/games/{game.pk}/review/")


def test_resigning_during_a_countdown_shows_no_card_before_it_ends():
    game = resign(played(TRAP, [], starts_at=factories.ahead(seconds=60)))
    seal_until(game.deal, factories.ahead(hours=1))
    assert (page(game).status_code, code(call("post", game.player, game, "review"))) == (403, (403, "sealed"))
    with time_machine.travel(game.starts_at + timedelta(seconds=1)):
        assert page(game).status_code == 200


def finish_with(monkeypatch, event):
    """Makes the waiting review in one slice, during which the event happens."""
    monkeypatch.setattr(leases, "SLICE_SECONDS", 600)
    tree_of = leases.tree_of
    monkeypatch.setattr(leases, "tree_of", lambda *args: (tree_of(*args), event())[0])
    Review.objects.update(awaited_since=factories.ago(hours=1))
    assert leases.work_on(Review)


def test_a_guest_who_logs_in_during_the_last_slice_gets_the_review_and_its_news(monkeypatch):
    guest, account = factories.guest(), factories.account()
    game = played(TRAP, [*LOST, "resign"], guest)
    request_review(game, guest, "")
    finish_with(monkeypatch, lambda: merge_guest(guest, account))
    assert (Review.objects.get().stage, GameToSearch.objects.get().game) == ("done", game)
    assert news.ready.about(game.pk).get().player == account


def test_a_game_that_is_deleted_during_the_last_slice_leaves_nothing_behind(monkeypatch):
    game = asked_review()
    finish_with(monkeypatch, lambda: delete_account(game.player))
    assert [Review.objects.count(), GameToSearch.objects.count(), news.ready.about(game.pk).count()] == [
        0
    ] * 3


def test_a_player_who_has_seen_their_sealed_review_is_not_told_that_it_is_ready(monkeypatch):
    game = asked_review()
    seal_until(game.deal, factories.ahead(hours=1))
    monkeypatch.setattr(leases, "SLICE_SECONDS", 0)
    while call("get", game.player, game, "review")[1]["status"] != "done":
        assert leases.work_on(Review)
    assert Review.objects.get().stage == "working"
    with time_machine.travel(clock.now() + 2 * news.LONG_WAIT):
        work()
    assert not news.ready.about(game.pk).exists()


def test_a_players_own_review_gets_every_other_turn_behind_a_long_queue(monkeypatch):
    games = [played(TRAP, [*LOST, "resign"]) for _ in range(6)]
    request_reviews(games, factories.account(), "")
    own = games[-1]
    assert b"data-requested" not in page(own).content
    request_review(own, own.player, "")
    monkeypatch.setattr(leases, "SLICE_SECONDS", 0)
    due = (jobs.a_review_is_due, jobs.a_player_awaits_their_review)
    rotation = Rotation([job for job in search_jobs if job.is_due in due])
    monkeypatch.setattr("infra.search_jobs.run_once", lambda name, job: job())
    assert rotation.run_a_slice()
    assert rotation.run_a_slice()
    assert Review.objects.get(game=own).stage == "working"


def as_release_1_1_stored_it(**fields):
    game = asked_review()
    work()
    result = Review.objects.get().result
    del result["coaching"]["mistakes"]
    Review.objects.update(result=result, **fields)
    return game


def test_a_review_that_release_1_1_began_shows_only_the_new_coaching():
    notes = {"luck": {}, "judged": {"3": [0.9, 0.1, 2, ["1-2"]]}, "chances": {"0": 0.5}, "waste": []}
    game = as_release_1_1_stored_it(due_at=clock.now(), notes=notes)
    assert review_of(game, None).coaching is None
    work()
    assert review_of(game, None).coaching.mistakes == ["missed_win"]


def test_a_review_from_release_1_1_stays_readable_but_is_made_again_for_a_comparison():
    game = as_release_1_1_stored_it()
    Game.objects.update(competition="race")
    game.refresh_from_db()
    assert review_of(game, None).coaching
    assert [(each.review, each.coaching) for each in rivals_of(game, game.player_id)] == [(None, None)]
    call("post", game.player, game, "review/rivals")
    work()
    assert rivals_of(game, game.player_id)[0].coaching.mistakes == ["missed_win"]
