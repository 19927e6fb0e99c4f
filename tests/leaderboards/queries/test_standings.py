import pytest

from accounts.models import Player
from daily.models import Attempt
from infra.pages import PAGE_SIZE
from leaderboards.actions.placing import place_games
from tests import factories
from tests.daily.scenes import MODE, at, attempt, board, crowd, places, program, resigned, won
from tests.factories import account

pytestmark = pytest.mark.django_db

TODAY = f"daily/today/{MODE}/"


@pytest.fixture(autouse=True)
def _noon():
    with at("2026-03-02T12:00"):
        yield


def outcome(player):
    return program(player).get(f"/api/v1/leaderboards/{TODAY}me/").json()


def test_each_of_a_days_boards_has_its_order_and_equal_results_share_a_rank():
    resigned(account("quitter"))
    resigned(account("far-slow"), 20, ms_each=900)
    resigned(account("far-fast"), 20, ms_each=800)
    won(account("hinted"), hints=1, ms_each=500)
    won(account("slow"), ms_each=2000)
    won(account("twin"))
    won(account("other-twin"))
    attempt(account("playing"))

    winners = [(1, "twin"), (1, "other-twin"), (3, "slow")]
    assert places() == [*winners, (4, "hinted"), (5, "far-fast"), (6, "far-slow"), (7, "quitter")]
    assert places(f"{TODAY}?by=time") == [(1, "hinted"), (2, "twin"), (2, "other-twin"), (4, "slow")]
    assert places(f"{TODAY}?by=clean") == [*winners, (4, "far-fast"), (5, "far-slow"), (6, "quitter")]
    assert places("daily/today/spiderette-2/") == []


def test_those_who_did_not_win_are_placed_by_when_they_got_there_and_not_by_when_they_left():
    lingering = attempt(account("lingering"))
    factories.play(factories.play(lingering, lingering.deal.line[:20], 500), ["resign"], 3_600_000)
    resigned(account("brisk"), 20, ms_each=600)
    assert places() == [(1, "lingering"), (2, "brisk")]


def test_a_tie_keeps_its_rank_across_pages_and_ones_own_standing_is_on_every_page():
    won(account("winner"))
    *_, last = crowd(PAGE_SIZE + 2)

    first = board(TODAY, last)
    second = program(last).get(first["next"]).json()

    assert (first["count"], len(first["results"]), second["next"]) == (PAGE_SIZE + 3, PAGE_SIZE, None)
    assert [row["rank"] for row in second["results"]] == [2, 2, 2]
    assert len({row["player"] for row in first["results"] + second["results"]}) == PAGE_SIZE + 3
    assert first["own"] == second["own"] == second["results"][-1]
    assert board(f"{TODAY}?page=3")["results"] == []


@pytest.mark.parametrize("query", ["page=0", "page=two", "page=" + "9" * 30, "by=luck"])
@pytest.mark.parametrize("prefix", ["", "/api/v1"])
def test_a_bad_query_names_its_parameter(client, prefix, query):
    response = client.get(f"{prefix}/leaderboards/{TODAY}?{query}")
    assert response.status_code == 400
    name = query.split("=")[0]
    assert (f"{name}:" if prefix else f"“{name}”") in response.text


def test_placing_a_win_adds_few_queries_to_its_transaction(django_assert_num_queries):
    player = account()
    won(player)
    game = won(factories.guest(), "spiderette-2")
    Attempt.objects.update(player=player)
    game.player = player
    with django_assert_num_queries(11):
        place_games([game])


def test_bots_are_ranked_and_labelled():
    won(Player.objects.create_bot("Ada"))
    assert places(TODAY, "player_kind") == [(1, "Bot-Ada", "bot")]


def test_a_winner_gets_rank_percentile_and_the_winners_scores():
    players = [account() for _ in range(4)]
    scores = [won(player, hints=hints).score for player, hints in zip(players, (0, 2, 2, 9), strict=True)]
    resigned(account())

    seen = outcome(players[1])

    assert (seen["standing"]["rank"], seen["players"], seen["percentile"]) == (2, 5, 50)
    assert (seen["chart"]["measure"], seen["chart"]["players"]) == ("score", 4)
    bars = seen["chart"]["bars"]
    assert [bar["players"] for bar in bars] == [
        sum(b["low"] <= each <= b["high"] for each in scores) for b in bars
    ]
    assert sum(bar["players"] for bar in bars) == 4


def test_someone_who_did_not_win_is_charted_by_progress():
    player = account()
    progress = [
        resigned(each, moves).progress for each, moves in ((player, 20), (account(), 0), (account(), 30))
    ]
    won(account())

    chart = outcome(player)["chart"]

    assert (chart["measure"], chart["players"]) == ("progress", 3)
    assert [bar["players"] for bar in chart["bars"]] == [
        sum(p // 10 == n for p in progress) for n in range(10)
    ]


def test_one_straggler_does_not_squash_the_chart():
    players = [account() for _ in range(21)]
    for player in players:
        won(player, hints=60 * (player is players[-1]))
    charts = [outcome(player)["chart"] for player in (players[0], players[-1])]
    assert [(chart["players"], sum(bar["players"] for bar in chart["bars"])) for chart in charts] == [
        (21, 20),
        (21, 21),
    ]
    assert charts[0]["bars"][0]["high"] - charts[0]["bars"][0]["low"] == 4


def test_a_guest_is_counted_in_their_own_outcome_and_in_nobody_elses():
    guest, member = factories.guest(), account()
    won(guest)
    alone = outcome(guest)
    won(member, hints=1)
    seen = outcome(guest)

    assert (alone["standing"]["rank"], alone["players"], alone["percentile"]) == (1, 1, None)
    assert (seen["standing"]["rank"], seen["players"], seen["percentile"]) == (1, 2, 100)
    assert sum(bar["players"] for bar in seen["chart"]["bars"]) == 2
    assert (outcome(member)["standing"]["rank"], outcome(member)["players"]) == (1, 1)


def test_the_text_to_share_holds_figures_and_a_link_and_nothing_else():
    player = account()
    resigned(account())
    game = won(player)
    assert outcome(player)["share"].splitlines() == [
        "Daily Spiderette, 1 suit · 2026-03-02",
        "🟩" * 10,
        f"Score {game.score} · {game.moves} moves · {game.moves // 60}:{game.moves % 60:02} · clean",
        "#1 of 2",
        f"http://testserver/daily/2026-03-02/{MODE}/",
    ]


def test_there_is_no_outcome_before_the_attempt_ends():
    player = account()
    attempt(player)
    assert outcome(player)["code"] == "not_found"
