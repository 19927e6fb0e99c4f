import random

import pytest
from hypothesis import given

from games.difficulty import Difficulty
from games.engine import MODES, Column, Move, position_from_json, shuffled
from games.hints.table import CODES
from games.solver import grading
from games.solver.grading import GRADINGS, Grade, Grading, grade, player_at
from games.solver.search.planner import BACK, FLOOR
from games.solver.search.player import play_round
from tests.known_answers import VERDICTS
from tests.positions import composed, plays, quick

CARD = {code: card for card, code in CODES.items()}


def pile(layout, column):
    cards, card = [], layout["last"][column]
    while card < FLOOR:
        cards.insert(0, card)
        card = layout["under"][card]
    return cards


def in_engine(position, player, layout):
    """The player's layout as a position of the engine, without a stock."""
    columns = []
    for column in range(position.mode.width):
        cards = pile(layout, column)
        hidden = sum(player.now.faces[card] == BACK for card in cards)
        faces = tuple(CARD[player.deck[card]] for card in cards)
        columns.append(Column(faces[:hidden], faces[hidden:]))
    return position._replace(columns=tuple(columns), stock=())


def piles(position):
    return [down + up for down, up in position.columns]


@quick(25)
@given(plays())
def test_every_move_that_the_player_considers_is_played_alike_by_the_engine(play):
    player = player_at(play.position._replace(stock=()))
    play_round(player)
    plans = player.planner.plans
    parents = set(plans["parent"][1 : player.planner.count].tolist())
    for number in range(1, min(player.planner.count, 150)):
        plan = plans[number]
        layout = plans[plan["parent"]]["layout"]
        source = pile(layout, plan["source"])
        move = Move(int(plan["source"]), int(plan["target"]), len(source) - source.index(plan["card"]))
        after = in_engine(play.position, player, layout).after(move)
        if number in parents:
            assert piles(after) == piles(in_engine(play.position, player, plan["layout"]))


def test_the_player_deals_as_the_engine_does():
    long = "2H / KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
    position = composed("spiderette-2", long, *["2H"] * 6, stock="AS 4H 5H")
    player = player_at(position)
    assert play_round(player)[::2] == (1, True)
    dealt = position.after(position.legal()[-1])
    assert in_engine(position, player, player.now.layout).columns == dealt.columns


def test_the_player_cannot_see_what_the_stock_holds():
    position = shuffled(MODES["spider-2"], random.Random(2))
    twin = position._replace(stock=position.stock[::-1])
    assert play_round(player_at(position)) == play_round(player_at(twin))


def test_a_lost_position_is_never_won(monkeypatch):
    for name in GRADINGS:
        monkeypatch.setitem(GRADINGS, name, GRADINGS[name]._replace(games=3))
    lost = [position_from_json(case["position"]) for case in VERDICTS if case["verdict"] == "lost"]
    assert {grade(position) for position in lost} == {Grade(0, Difficulty.HARD)}


@pytest.mark.parametrize("mode", MODES)
def test_a_position_one_move_from_the_end_is_easy(mode):
    position = composed(mode, "KS QS JS TS 9S 8S 7S", "6S 5S 4S 3S 2S AS")
    assert grade(position) == Grade(1, Difficulty.EASY)


def test_a_grade_is_repeatable_and_undos_raise_it(monkeypatch):
    rng = random.Random(4)
    deals = [shuffled(MODES["spiderette-2"], rng) for _ in range(8)]

    def rates(undos):
        monkeypatch.setitem(grading.GRADINGS, "spiderette-2", Grading(8, undos, 0.3, 0.6))
        return [grade(deal, seed=3).win_rate for deal in deals]

    assert rates(0) == rates(0)
    assert sum(rates(300)) > 1.5 * sum(rates(0)) > 0
