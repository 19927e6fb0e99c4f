from datetime import timedelta

import pytest
import time_machine
from django.test import Client

from accounts.credentials.tokens import issue_token
from games.models import Game
from games.play.endings import seal_until
from infra import clock
from infra.rate_limits import RateLimit
from reviews import actions, leases
from reviews.models import MOST_TRIES, Assist, Review
from tests import factories
from tests.processes import eventually
from tests.reviews.scenes import TRAP, played

pytestmark = pytest.mark.django_db

LOST = ["3-7", "4-1", "6-4"]


def call(method, player, game, route, **body):
    headers = {"Authorization": f"Bearer {issue_token(player, 'Test')}"} if player else {}
    send = getattr(Client(headers=headers), method)
    response = send(f"/api/v1/games/{game.pk}/{route}/", body, content_type="application/json")
    return response.status_code, response.json()


def code(answer):
    return answer[0], answer[1].get("code")


def work():
    while leases.work_on(Assist) or leases.work_on(Review):
        pass


def asked_review():
    game = played(TRAP, [*LOST, "resign"])
    assert call("post", game.player, game, "review")[1]["status"] == "waiting"
    return game


def test_a_review_is_made_once_and_anyone_may_read_it():
    game = asked_review()
    work()
    status, review = call("get", None, game, "review")
    assert (status, review["status"], review["progress"]) == (200, "done", 100)
    assert review["timeline"] == ["winnable", "winnable", "lost", "lost", "lost"]
    assert review["moments"][0]["lost_by"] == 2
    assert call("post", factories.account(), game, "review") == (200, review)
    assert not leases.work_on(Review)


def test_reading_asks_for_nothing_and_asking_needs_a_player():
    game = played(TRAP, ["resign"])
    assert code(call("get", None, game, "review")) == (404, "not_found")
    assert call("post", None, game, "review")[0] == 401
    assert not Review.objects.exists()


@pytest.mark.parametrize("method", ["get", "post"])
def test_only_its_player_may_review_a_sealed_game_and_gets_nothing_from_the_solver(method):
    unfinished, held = played(TRAP, LOST), asked_review()
    seal_until(held.deal, factories.ahead(hours=1))
    work()
    for player, game in ((unfinished.player, unfinished), (factories.account(), held)):
        assert code(call(method, player, game, "review")) == (403, "sealed")
    review = call(method, held.player, held, "review")[1]
    assert (review["status"], review["timeline"], review["moments"]) == ("done", [], [])
    assert review["coaching"]["mistakes"] == ["missed_win"]


def test_only_new_work_counts_against_the_limit(rate_limits, monkeypatch):
    monkeypatch.setattr(actions, "REVIEWS", RateLimit("reviews", "1/hour"))
    game = asked_review()
    assert call("post", game.player, game, "review")[0] == 200
    another = played(TRAP, ["resign"], game.player)
    assert code(call("post", game.player, another, "review")) == (429, "rate_limited")


def test_slices_of_one_search_add_up_to_the_same_review(monkeypatch):
    whole = asked_review()
    work()
    monkeypatch.setattr(leases, "SLICE_SECONDS", 0)
    sliced, reports = asked_review(), []
    while leases.work_on(Review):
        reports.append(call("get", None, sliced, "review")[1])
    progress = [report["progress"] for report in reports]
    assert progress == sorted(progress)
    assert {report["status"] for report in reports[:-1]} == {"working"}
    expected = call("get", None, whole, "review")[1]
    assert reports[-1]["timeline"] == expected["timeline"]
    assert reports[-1]["moments"][0]["blind"] is expected["moments"][0]["blind"] is False


def die(request):
    raise SystemExit


def test_a_dead_workers_review_waits_for_its_lease_and_keeps_its_earlier_slices(monkeypatch):
    game = asked_review()
    monkeypatch.setattr(leases, "SLICE_SECONDS", 0)
    leases.work_on(Review)
    notes = Review.objects.get().notes
    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(leases, "_do_slice", die)
        leases.work_on(Review)
    assert not leases.work_on(Review)
    assert Review.objects.get().notes == notes != {}
    with time_machine.travel(clock.now() + leases.LEASE):
        work()
    assert call("get", None, game, "review")[1]["status"] == "done"


def test_a_review_that_keeps_killing_its_worker_fails_until_asked_for_again(monkeypatch):
    game = asked_review()
    with monkeypatch.context() as patch, time_machine.travel(clock.now()) as traveller:
        patch.setattr(leases, "_do_slice", die)
        for _ in range(MOST_TRIES):
            with pytest.raises(SystemExit):
                leases.work_on(Review)
            traveller.shift(leases.LEASE + timedelta(seconds=1))
        work()
    assert call("get", None, game, "review")[1]["status"] == "failed"
    call("post", game.player, game, "review")
    work()
    assert call("get", None, game, "review")[1]["status"] == "done"


def test_two_real_workers_share_the_reviews(start_worker):
    games = [asked_review() for _ in range(4)]
    workers = [start_worker(SPIDERETTE_POOL_SIZE=0) for _ in range(2)]
    eventually(lambda: not Review.objects.filter(due_at__isnull=False).exists(), seconds=120)
    assert [call("get", None, game, "review")[1]["moments"][0]["lost_by"] for game in games] == [2] * 4
    assert not any("failed" in worker.output for worker in workers)


def test_asking_marks_the_game_as_assisted_and_the_answer_shows_no_card():
    game = played(TRAP, LOST)
    assert call("post", game.player, game, "assist", question="last_winnable")[1]["verdict"] is None
    game.refresh_from_db()
    assert (game.assisted, game.is_clean, game.seq) == (True, False, 4)
    work()
    assert call("get", game.player, game, "assist")[1] == {
        "status": "done",
        "question": "last_winnable",
        "seq": 4,
        "verdict": "lost",
        "undos": 2,
        "exact": True,
    }
    assert call("post", game.player, game, "assist", question="last_winnable")[1]["status"] == "done"


def test_a_slice_for_an_earlier_question_does_not_answer_a_later_one(monkeypatch):
    game = played(TRAP, LOST)
    call("post", game.player, game, "assist", question="can_win")
    tree_of = leases.tree_of

    def ask_again_meanwhile(*args):
        factories.play(game, ["undo", "undo"])
        call("post", game.player, game, "assist", question="can_win")
        return tree_of(*args)

    with monkeypatch.context() as patch:
        patch.setattr(leases, "tree_of", ask_again_meanwhile)
        leases.work_on(Assist)
    assert call("get", game.player, game, "assist")[1]["status"] == "waiting"
    work()
    assert call("get", game.player, game, "assist")[1]["verdict"] == "winnable"


def test_a_refused_question_leaves_the_game_unassisted():
    daily, race = (played(TRAP, [], kind=kind) for kind in ("daily", "race"))
    held, over, game = played(TRAP, []), played(TRAP, ["resign"]), played(TRAP, [])
    seal_until(held.deal, factories.ahead(hours=1))
    refusals = [
        code(call("post", g.player, g, "assist", question="can_win")) for g in (daily, race, held, over)
    ]
    assert refusals == [(403, "practice_only"), (403, "practice_only"), (403, "sealed"), (409, "game_over")]
    assert code(call("post", game.player, game, "assist", question="why")) == (400, "malformed")
    assert call("post", over.player, game, "assist", question="can_win")[0] == 404
    assert not Game.objects.filter(assisted=True).exists()
    assert not Assist.objects.exists()


def test_a_stranger_cannot_read_an_answer():
    game = played(TRAP, [])
    call("post", game.player, game, "assist", question="can_win")
    assert call("get", factories.account(), game, "assist")[0] == 404
