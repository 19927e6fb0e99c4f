"""Carries seen tables into the compiled search, and plans out of it."""

import threading
from collections.abc import Iterable

import numpy as np

from games.compiling import Array
from games.engine import MODES, Action, Card, Command, Move
from games.player.draws import Draw
from games.player.levels import Effort
from games.player.plans import Plan
from games.player.search.features import DEAL
from games.player.search.network import shipped_network
from games.player.search.planner import Planner, find_plans
from games.player.search.scene import BACKS, BASE, FACES, FLOOR, Scene, show_cards
from games.player.table import BACK, SeenTable


class Searcher(threading.local):
    """Each thread has its own memory to search in."""

    def __init__(self) -> None:
        self._planner, self._scene = Planner(), Scene()

    def plans(self, table: SeenTable, effort: Effort, most: int) -> list[Plan]:
        """Best first: up to `most` that deal, and as many that turn each column."""
        if table.won:
            return []
        self._prepare(table, effort)
        self._search()
        found = self._planner.plans[: self._planner.count]
        found = found[np.argsort(-found["chance"], kind="stable")]
        moves = self._planner.fields["tree"]["nodes"][["parent", "source", "target", "size"]]
        kinds = np.where(found["ending"] == DEAL, -1, moves["source"][found["node"]]).tolist()
        places = [place for kind in set(kinds) for place in np.flatnonzero(np.equal(kinds, kind))[:most]]
        return [
            Plan(table, _line(moves, node, ending == DEAL), chance)
            for node, ending, chance in found[sorted(places)].tolist()
        ]

    def chances(self, table: SeenTable, deal: bool, draws: Iterable[Draw], effort: Effort) -> list[float]:
        """The best plan's chance after each draw, which fills in the table's `BACK`s or is dealt on it."""
        self._prepare(table, effort)
        before, chances = self._scene.data[:], []
        for draw in draws:
            self._scene.data[:] = before
            show_cards(self._scene, deal, _faces(draw.dealt), _faces(draw.beneath))
            chances.append(self._search())
        return chances

    def _search(self) -> float:
        self._planner.scene = self._scene.fields
        return find_plans(self._planner, shipped_network())

    def _prepare(self, table: SeenTable, effort: Effort) -> None:
        planner, scene = self._planner, self._scene
        planner.tables, planner.most_tables, planner.shortlist = effort
        faces, under, cards = list[int](), list[int](), scene.fields["table"]
        for column, (down, up) in enumerate(zip(table.down, table.up, strict=True)):
            if up == (BACK,):
                down, up = down + 1, ()
            scene.down[column], scene.faces[BASE + column] = down, BACKS if down else FLOOR
            numbers = [BASE + column, *range(len(faces), len(faces) + len(up))]
            faces += [FACES[card] for card in up]
            under += numbers[:-1]
            cards["last"][column] = numbers[-1]
        scene.faces[: len(faces)], cards["under"][: len(under)] = faces, under
        cards["runs_left"] = table.mode.runs_to_win - len(table.runs)
        scene.unseen = np.bincount([FACES[card] for card in table.unseen()], minlength=64)
        scene.mode, scene.width = list(MODES).index(table.mode.name), table.mode.width
        scene.stock, scene.shown = table.stock, len(faces)


def _faces(cards: Iterable[Card]) -> Array:
    return np.array([FACES.get(card, 0) for card in cards], np.uint8)


def _line(moves: Array, node: int, deals: bool) -> tuple[Action, ...]:
    backwards: list[Action] = [Command.DEAL] if deals else []
    while node:
        node, *move = moves[node].item()
        backwards.append(Move(*move))
    return tuple(reversed(backwards))


searcher = Searcher()
