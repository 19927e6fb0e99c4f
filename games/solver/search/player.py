"""The simulated player, who carries out plans, turns cards and deals."""

from typing import Annotated

from games.compiling import Array, Record, compiled, entry_point
from games.solver.search.planner import (
    BACK,
    CARDS,
    FLOOR,
    PLACES,
    WHOLE_RUN,
    Layout,
    Planner,
    best_plan,
    remove_run,
    run_length,
)


class SeenState(Record):
    """A game as its player sees it."""

    layout: Annotated[Layout, Layout]
    faces: Annotated[Array, "u1", PLACES]
    dealt: Annotated[int, "i8"]
    """The number of the next card in the stock."""


class Player(Record):
    deck: Annotated[Array, "u1", CARDS]
    """Every card's face. Only turning and dealing read it."""
    total: Annotated[int, "i8"]
    now: Annotated[SeenState, SeenState]
    planner: Annotated[Planner, Planner]


@entry_point
def play_round(player: Player) -> tuple[int, int, bool]:
    """Make every move worth making, then deal if that is possible.

    Gives the number of actions, the cost of the table before the deal, and whether there was a deal.
    """
    now, actions = player.now, 0
    stock_left = now.dealt < player.total
    while True:
        # Each plan turns a card, or fills a gap, or lowers the cost, so this ends.
        plan = best_plan(player.planner, now.layout, now.faces, stock_left)
        now.layout = plan.layout
        actions += plan.steps
        if _turn_up(player):
            continue
        deals = stock_left and _is_full(player)
        if deals or plan.steps == 0:
            break
    cost = _cost(player)
    if deals:
        _deal(player)
        _turn_up(player)
    return actions + deals, cost, deals


@compiled
def _turn_up(player: Player) -> bool:
    now, turned = player.now, False
    for column in range(player.planner.width):
        card = now.layout.last[column]
        if now.faces[card] == BACK:
            now.faces[card], turned = player.deck[card], True
    return turned


@compiled
def _is_full(player: Player) -> bool:
    full = True
    for column in range(player.planner.width):
        full &= player.now.layout.last[column] < FLOOR
    return full


@compiled
def _deal(player: Player) -> None:
    now = player.now
    for column in range(min(player.planner.width, player.total - now.dealt)):
        card = now.dealt
        now.faces[card] = player.deck[card]
        now.layout.under[card], now.layout.last[column] = now.layout.last[column], card
        now.layout.cards += 1
        now.dealt += 1
        if run_length(now.layout, now.faces, column) == WHOLE_RUN:
            remove_run(now.layout, column)


@compiled
def _cost(player: Player) -> int:
    now, cost = player.now, 0
    for column in range(player.planner.width):
        card = now.layout.last[column]
        while card < FLOOR:
            under = now.layout.under[card]
            cost += player.planner.costs[now.faces[under], now.faces[card]]
            card = under
    return cost
