"""Ban and refund: results go, rivals get their rating back and are told, and all can be undone."""

import pytest
from django.conf import settings

from accounts.credentials.tokens import issue_token
from accounts.models import Player
from backlog.chores import Chore
from moderation.models import REFUNDING, Act
from moderation.queries.messages import messages_for
from races.ratings import corrections
from races.ratings.queries import rating_of
from spiderette_site.audit import faults
from tests.daily import scenes as daily
from tests.factories import account
from tests.processes import eventually
from tests.races.scenes import MODE, short_race
from tests.tournaments import scenes as cups
from tournaments.models import RESCORING
from workflows import refunding
from workflows.moderating import act_on, lift_ban, undo

pytestmark = pytest.mark.django_db


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(refunding, "GAMES_IN_A_SLICE", 1)
    monkeypatch.setattr(corrections, "SLICE", 2)
    cheat, ann, bob = account("cheat"), account("ann"), account("bob")
    for field in ((cheat, ann), (ann, bob), (cheat, bob, ann), (cheat, ann), (bob, ann)):
        short_race(*field)
    daily.won(cheat), daily.resigned(ann, moves=5)
    return cheat, ann, bob, Player.objects.create_superuser("chief")


def work(check=lambda: None):
    while any(Chore(name).do_next_slice() for name in settings.CHORES):
        check()


def points(*players):
    return [rating_of(player, MODE).rounded for player in players]


def audit_passes():
    assert list(faults()) == []


def test_rivals_get_back_what_they_lost_and_the_audit_passes_after_every_slice(site, api):
    cheat, ann, bob, chief = site
    before, token = points(cheat, ann, bob), issue_token(cheat, "Test")
    act = act_on(Act.Kind.REFUND, chief, player=cheat)
    audit_passes()
    work(audit_passes)
    assert (daily.places(), daily.places("streaks/")) == ([(1, "ann")], [])
    assert (points(cheat), len(REFUNDING.subjects())) == ([1500], 0)
    returned = points(ann)[0] - before[1]
    assert returned > 10
    (told,) = api(ann).get("/api/v1/me/messages/").json()["results"]
    assert told["text"].endswith(f"changed by +{returned}.")
    assert "banned for cheating" in api(token=token).get("/api/v1/me/").json()["message"]
    api(ann).post("/api/v1/me/messages/read/", {"up_to": told["id"]})

    undo(act, chief)
    work(audit_passes)
    assert (points(cheat, ann, bob), daily.places()) == (before, [(1, "cheat"), (2, "ann")])
    assert [each.text.endswith(f"by -{returned}.") for each in messages_for(ann)] == [True]


def test_lifting_the_ban_halfway_puts_everything_back_and_tells_nobody(site):
    cheat, ann, bob, chief = site
    before = points(cheat, ann, bob)
    act_on(Act.Kind.REFUND, chief, player=cheat)
    REFUNDING.do_next_slice(), REFUNDING.do_next_slice()
    lift_ban(cheat, chief)
    work()
    assert (points(cheat, ann, bob), messages_for(ann), cheat.games.filter(voided=True).count()) == (
        before,
        [],
        0,
    )
    audit_passes()


def test_the_cheat_leaves_the_podium_and_hears_why(visit):
    cheat, ann = cups.players("cheat", "ann")
    cup = cups.begun(cheat, ann, rounds=1)
    cups.give_up(cup, cheat, after=5), cups.give_up(cup, ann, after=1)
    browser = visit(cheat)
    act_on(Act.Kind.REFUND, Player.objects.create_superuser("chief"), player=cheat)
    work()
    RESCORING.catch_up(cup.pk)
    assert [row[:2] for row in cups.table(cup)] == [(1, "ann")]
    assert "banned for cheating" in browser.get("/").text


def test_a_killed_worker_leaves_the_rest_to_the_next(start_worker, monkeypatch):
    monkeypatch.setattr(refunding, "SLICES_AT_ONCE", 0)
    cheat, ann = account(), account()
    for _ in range(25):
        short_race(cheat, ann)
    act = act_on(Act.Kind.REFUND, Player.objects.create_superuser("chief"), player=cheat)
    at_once, worker = act.voided.count(), start_worker()
    eventually(lambda: act.voided.count() > at_once, seconds=120)
    worker.kill()
    audit_passes()
    start_worker()
    eventually(lambda: not REFUNDING.subjects(), seconds=120)
    assert (act.voided.count(), points(ann), len(messages_for(ann))) == (25, [1500], 1)
    audit_passes()
