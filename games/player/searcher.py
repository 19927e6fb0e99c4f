"""Carries seen tables into the compiled search, and plans out of it."""

import threading
from collections import Counter
from collections.abc import Iterable
from functools import cache

import numpy as np

from games.compiling import Array
from games.engine import RANKS, Action, Card, Command, Mode, Move
from games.player.draws import Draw
from games.player.levels import MOVE_COSTS, Effort
from games.player.plans import Plan
from games.player.search.features import DEAL
from games.player.search.network import shipped_network
from games.player.search.planner import Planner, find_plans
from games.player.search.scene import BACKS, BASE, FACES, FLOOR, Scene, Table, show_cards
from games.player.search.shortening import shorten
from games.player.table import BACK, SeenTable

_MOST_SHORTENED = 4


class Searcher(threading.local):
    """Each thread has its own memory to search in."""

    def __init__(self) -> None:
        self._planner, self._scene = Planner(), Scene()
        self._under, self._last, self._runs_left = (
            self._scene.views["table"][name] for name in Table.dtype.names or ()
        )
        self._nodes = self._planner.views["tree"]["nodes"][0]
        self._moves = tuple(memoryview(self._nodes[name]) for name in ("parent", "source", "target", "size"))
        start = Planner.dtype.fields["scene"][1]  # type: ignore[index]
        self._planners_scene = slice(start, start + Scene.dtype.itemsize)

    def plans(self, table: SeenTable, effort: Effort, most: int) -> list[Plan]:
        """Finds plans, best first: up to `most` that deal, and as many that turn each column."""
        if table.won:
            return []
        self._prepare(table, effort)
        self._search(table.mode)
        found = sorted(self._planner.plans[: self._planner.count].tolist(), key=lambda plan: -plan[-1])
        plans, ends, kept, sources = [], [], Counter[int](), self._moves[1]
        for node, ending, chance, moves_to_win, _worth in found:
            kept[kind := -1 if ending == DEAL else sources[node]] += 1
            if kept[kind] <= most:
                plans.append(Plan(table, self._line(node, ending == DEAL), chance, moves_to_win))
                ends.append(node)
        if effort.shortening:
            for number, end in enumerate(self._nodes[ends[:_MOST_SHORTENED]]):
                plans[number] = self._shortened(plans[number], end, effort.shortening)
            plans.sort(key=lambda plan: -plan.worth)
        return plans

    def chances(self, table: SeenTable, deal: bool, draws: Iterable[Draw], effort: Effort) -> list[float]:
        """Finds the best plan's chance after each draw, which fills in the table's `BACK`s or is dealt."""
        self._prepare(table, effort)
        before, chances = self._scene.data[:], []
        for draw in draws:
            self._scene.data[:] = before
            show_cards(self._scene, deal, _faces(draw.dealt), _faces(draw.beneath))
            chances.append(self._search(table.mode))
        return chances

    def _shortened(self, plan: Plan, end: Array, tables: int) -> Plan:
        self._planner.goal = end
        if not (node := shorten(self._planner, tables)):
            return plan
        actions = self._line(node, plan.deals)
        saved = len(plan.actions) - len(actions)
        return plan._replace(actions=actions, moves_to_win=plan.moves_to_win - saved) if saved > 0 else plan

    def _search(self, mode: Mode) -> float:
        self._planner.data[self._planners_scene] = self._scene.data
        return find_plans(self._planner, shipped_network(mode.game))

    def _prepare(self, table: SeenTable, effort: Effort) -> None:
        scene, mode = self._scene, table.mode
        set_effort(self._planner, mode, effort)
        piles = [() if up == (BACK,) else up for up in table.up]
        downs = [down + (up == (BACK,)) for down, up in zip(table.down, table.up, strict=True)]
        faces, under, last = [FACES[card] for pile in piles for card in pile], list[int](), []
        for column, pile in enumerate(piles):
            *beneath, top = BASE + column, *range(len(under), len(under) + len(pile))
            under += beneath
            last.append(top)
        scene.down[: mode.width], scene.faces[: len(faces)] = downs, faces
        scene.faces[BASE : BASE + mode.width] = [BACKS if down else FLOOR for down in downs]
        self._under[0, : len(under)], self._last[0, : mode.width] = under, last
        self._runs_left[0] = mode.runs_to_win - len(table.runs)
        scene.unseen = _cards_in_play(mode, table.runs) - np.bincount(np.array(faces, int), minlength=64)
        scene.suits, scene.width = len(mode.suits) // 2, mode.width
        scene.stock, scene.shown = table.stock, len(faces)

    def _line(self, node: int, deals: bool) -> tuple[Action, ...]:
        parents, sources, targets, sizes = self._moves
        backwards: list[Action] = [Command.DEAL] if deals else []
        while node:
            backwards.append(_move(sources[node], targets[node], sizes[node]))
            node = parents[node]
        return tuple(reversed(backwards))


def set_effort(planner: Planner, mode: Mode, effort: Effort) -> None:
    planner.tables, planner.most_tables, planner.shortlist, _ = effort
    planner.move_cost = MOVE_COSTS[mode.name]


_move = cache(Move)


@cache
def _cards_in_play(mode: Mode, runs: tuple[str, ...]) -> Array:
    """Counts the cards of each face that are left once these runs have gone."""
    gone = [FACES[rank + suit] for suit in runs for rank in RANKS]
    return np.bincount([FACES[card] for card in mode.deck], minlength=64) - np.bincount(
        np.array(gone, int), minlength=64
    )


def _faces(cards: Iterable[Card]) -> Array:
    return np.array([FACES.get(card, 0) for card in cards], np.uint8)


searcher = Searcher()
