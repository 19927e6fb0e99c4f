"""What each daily route gives away, before and after a deal is unsealed."""

import re
from datetime import date

import pytest

from daily.actions.challenges import prepare_challenge
from games.deals.proof import commitment_to
from games.engine import position_from_json
from games.models import Game
from tests import factories
from tests.daily.scenes import MODE, at, attempt, places, program, won

pytestmark = pytest.mark.django_db

DAY = "2026-03-02"
CARD = re.compile(r'(?:"|&quot;)[A2-9TJQK][SHDC](?:"|&quot;)')
PAGES = [
    f"/daily/{DAY}/",
    f"/daily/{DAY}/{MODE}/",
    f"/daily/{DAY}/{MODE}/solution/",
    "/daily/archive/2026-03/",
    f"/api/v1/daily/{DAY}/",
    f"/api/v1/daily/{DAY}/{MODE}/proof/",
    f"/api/v1/leaderboards/daily/{DAY}/{MODE}/me/",
    *(
        f"{prefix}/leaderboards/daily/{DAY}/{MODE}/?by={order}"
        for prefix in ("", "/api/v1")
        for order in ("score", "time", "clean")
    ),
]


def everything_shown_to(client, player):
    client.force_login(player)
    return "".join(client.get(page).text for page in PAGES)


def test_rivals_get_figures_only_until_the_last_attempt_must_have_ended(client):
    rival = factories.account()
    with at(f"{DAY}T09:00"):
        game = won(factories.account("winner"))
        won(rival, hints=1)
    with at("2026-03-03T00:59:59"):
        sealed = everything_shown_to(client, rival)
    with at("2026-03-03T01:00"):
        unsealed = everything_shown_to(client, rival)

    assert "winner" in sealed
    assert not CARD.search(sealed)
    assert CARD.search(unsealed)
    for secret in (game.pk, game.deal.salt):
        assert secret not in sealed
        assert secret in unsealed
    assert f"/games/{game.pk}/replay/" in unsealed


def test_tomorrows_challenge_looks_the_same_prepared_or_not(client):
    client.force_login(factories.account())

    def answers():
        practice = client.post(f"/api/v1/daily/{DAY}/{MODE}/practice/")
        pages = [client.get(page) for page in PAGES]
        return [(each.status_code, re.sub(r"\b\w{64}\b", "", each.text)) for each in (practice, *pages)]

    with at("2026-03-01T23:59"):
        before = answers()
        factories.stock()
        deal = prepare_challenge(date.fromisoformat(DAY), MODE).deal
        assert answers() == before
        assert not any(deal.commitment in client.get(page).text for page in PAGES)
    assert not Game.objects.exists()


def test_a_sealed_deal_is_practice_only_for_those_whose_attempt_is_over():
    done, playing, stranger = (factories.account() for _ in range(3))
    path = f"/api/v1/daily/{DAY}/{MODE}/practice/"
    with at(f"{DAY}T09:00"):
        won(done, hints=3)
        attempt(playing)
        assert [program(each).post(path).status_code for each in (playing, stranger)] == [403, 403]
        again = program(done).post(path).json()
        factories.win(Game.objects.get(pk=again["id"]))
        assert program(done).get(f"/api/v1/games/{again['id']}/proof/").status_code == 403
        assert places(f"daily/{DAY}/{MODE}/", "clean") == [(1, done.username, False)]


def test_a_past_deal_is_practice_for_anyone_and_its_proof_matches_the_commitment():
    with at(f"{DAY}T09:00"):
        ranked = won(factories.account())
        shown = program().get("/api/v1/daily/today/").json()["challenges"][0]["commitment"]
    late = program(factories.account())

    game = Game.objects.get(pk=late.post(f"/api/v1/daily/{DAY}/{MODE}/practice/").json()["id"])
    proof = late.get(f"/api/v1/daily/{DAY}/{MODE}/proof/").json()

    assert (game.kind, game.known_deal, game.deal) == ("practice", True, ranked.deal)
    assert commitment_to(position_from_json(proof["position"]), proof["salt"]) == shown
    assert factories.play(game, proof["line"]).status == "won"
    assert len(places(f"daily/{DAY}/{MODE}/")) == 1
