import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from statistics import median

import pytest

from games.engine import MODES, RANKS, Command, Play, position_from_json, shuffled
from games.solver import searcher, solving
from games.solver.screening import numbered_deal
from games.solver.search.network import Style
from games.solver.searcher import DIRECT, THOROUGH, Searcher, SearchResult, clock
from games.solver.solving import Verdict, solve
from tests.games.solver.endgames import can_be_won, endgame, wins
from tests.known_answers import VERDICTS, named
from tests.positions import composed, wandered

AMPLE = 30
LOST = position_from_json(named("spiderette-2 deal, 4981 reachable positions")["position"])


@pytest.mark.parametrize("case", VERDICTS, ids=lambda case: case["name"])
def test_every_known_verdict_is_reached(case):
    position = position_from_json(case["position"])
    verdict, line, _ = solve(position, AMPLE)
    assert verdict == case["verdict"]
    assert wins(position, line) if verdict is Verdict.WINNABLE else line is None


def small_positions(rng):
    while True:
        yield endgame(rng)
        play = Play.begin(shuffled(rng.choice(list(MODES.values())[:3]), rng))
        for _ in range(4):
            play = wandered(play, rng.randint(0, 4), rng)
            if Command.DEAL in play.legal():
                play = play.after(Command.DEAL)
            if len(play.position.stock) <= 3:
                yield play.position


def test_both_complete_searches_agree_with_a_plain_search_of_the_engine():
    judged = Counter()
    for position in small_positions(random.Random(1)):
        if (winnable := can_be_won(position, limit=20)) is None:
            continue
        search = Searcher(position)
        found = search.frontier(Style.THOROUGH, clock() + AMPLE, tables=20_000)
        assert (found.line is not None, found.lost) == (winnable, not winnable), position
        assert search.proof(clock() + AMPLE, tables=2000).lost is not winnable, position
        judged[winnable] += 1
        if judged.total() == 2000:
            break
    assert min(judged[True], judged[False]) > 200


def test_no_table_on_a_winning_line_is_taken_for_a_dead_end():
    rng, checked = random.Random(1), 0
    for mode in list(MODES.values())[:3] * 8:
        position = shuffled(mode, rng)
        # The beam uses no dead-end test, so its line is independent evidence.
        for action in Searcher(position).beam(THOROUGH, 32, clock() + AMPLE).line or ():
            if len(position.stock) <= mode.width and not position.runs:
                assert not Searcher(position).proof(clock() + AMPLE, tables=2000).lost, position
                checked += 1
            position = position.after(action)
    assert checked > 200


def test_dead_ends_let_a_small_proof_settle_a_deal_of_millions_of_tables():
    deal = numbered_deal(MODES["spiderette-4"], seed=7, number=162)
    assert Searcher(deal).proof(clock() + AMPLE, tables=10_000).lost


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_a_fresh_deal_of_every_mode_is_won(mode):
    position = shuffled(mode, random.Random(1))
    assert wins(position, solve(position, AMPLE).line)


@pytest.mark.parametrize(
    ("mode", "options", "longest"),
    [
        ("spiderette-2", DIRECT, 66),
        ("spiderette-2", THOROUGH, 230),
        ("spider-2", DIRECT, 130),
        ("spider-2", THOROUGH, 170),
    ],
)
def test_each_network_guides_a_narrow_beam_to_most_wins_by_a_short_way(mode, options, longest):
    rng = random.Random(1)
    deals = [shuffled(MODES[mode], rng) for _ in range(40)]
    lines = list(filter(None, (Searcher(deal).beam(options, 16, float("inf")).line for deal in deals)))
    assert len(lines) >= 35
    assert median(map(len, lines)) <= longest


def test_a_won_position_needs_no_moves():
    assert solve(composed("spiderette-4", runs="SHDC"), 1)[:2] == (Verdict.WINNABLE, ())


def test_a_whole_deck_in_one_column_is_solved():
    cards = [rank + suit for suit in "SHDCSHDC" for rank in reversed(RANKS)]
    position = composed("spider-4", f"{' '.join(cards[:-1])} / {cards[-1]}")
    assert wins(position, solve(position, AMPLE).line)


def test_a_run_is_split_when_only_that_lets_the_stock_be_dealt():
    position = composed("spiderette-1", "KS QS JS TS 9S 8S 7S 6S 5S 4S", stock="AS 2S 3S", runs="SSS")
    assert wins(position, solve(position, AMPLE).line)


def test_a_search_out_of_room_proves_nothing():
    search = Searcher(numbered_deal(MODES["spiderette-4"], seed=7, number=162))
    assert search.proof(clock() + AMPLE).lost
    assert search.proof(clock() + AMPLE, tables=1) == SearchResult()
    assert search.frontier(Style.THOROUGH, clock() + AMPLE, tables=1) == SearchResult()


def test_a_failed_beam_proves_nothing():
    assert Searcher(LOST).beam(DIRECT, 4, clock() + AMPLE) == SearchResult()


def test_the_verdict_is_unknown_when_the_budget_runs_out(monkeypatch):
    ticks = count()
    for module in (searcher, solving):
        monkeypatch.setattr(module, "clock", lambda: next(ticks) / 100)
    verdict, line, seconds = solve(shuffled(MODES["spider-4"], random.Random(1)), 0.3)
    assert (verdict, line) == (Verdict.UNKNOWN, None)
    assert 0.3 <= seconds <= 0.4


def test_a_line_that_the_engine_does_not_win_with_is_never_returned(monkeypatch):
    monkeypatch.setattr(searcher, "winning_moves", lambda tree: [])
    with pytest.raises(RuntimeError, match="does not win"):
        solve(shuffled(MODES["spiderette-1"], random.Random(1)), AMPLE)


def test_threads_can_solve_at_once():
    positions = [shuffled(MODES["spiderette-1"], random.Random(seed)) for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda position: solve(position, AMPLE).line, positions))
    assert together == [solve(position, AMPLE).line for position in positions]
