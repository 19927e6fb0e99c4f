"""Plays bots' games, and keeps the tables that make good puzzles."""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from games.engine import Mode, Position, shuffled
from games.player.levels import LEVELS
from games.player.playing import ComputerPlayer, play_out
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.rules import SPARE_MOVES, Goal, legal_moves, table_of
from puzzles.mining.composing import compose, is_good_play
from puzzles.mining.hasty import hasty_success
from puzzles.mining.proving import QUICK, TooManyTables, shortest

SHARES = {2: 8, 3: 12, 4: 15, 5: 15, 6: 13, 7: 11, 8: 9, 9: 7, 10: 5, 11: 3, 12: 2}
"""The percentage of a mode's puzzles that may have each par."""
_MOST_FOR_ONE_GOAL = 0.45
_MOST_GAMES_FOR_A_PUZZLE = 2
_FEWEST_FIRST_MOVES = 3
_TALLEST_COLUMN = 22
"""A column with more cards is hard to read on a phone."""
_BOT_LEVEL = 3


def most_hasty_success(par: int) -> float:
    return {2: 0.7, 3: 0.45}.get(par, 0.25)


class Miner:
    """Finds up to `count` puzzles of one mode, spread over pars and goals. A seed gives the same ones."""

    def __init__(self, mode: Mode, count: int, seed: int) -> None:
        self._mode, self._count, self._rng = mode, count, random.Random(f"{mode.name} {seed}")
        self._pars, self._goals = Counter[int](), Counter[tuple[int, Goal]]()

    def puzzles(self) -> Iterator[Puzzle]:
        for _ in range(_MOST_GAMES_FOR_A_PUZZLE * self._count):
            for puzzle in self._puzzles_of_a_game():
                self._pars[puzzle.par] += 1
                self._goals[puzzle.par, puzzle.goal] += 1
                yield puzzle
                if self._pars.total() == self._count:
                    return

    def _puzzles_of_a_game(self) -> Iterator[Puzzle]:
        """Yields at most one puzzle from each stage of the game, since nearby tables often share an idea.

        A stage ends when the stock is dealt, or when the last card turns up.
        """
        used_stages = set[tuple[int, bool]]()
        for position in self._positions():
            stage = len(position.stock), bool(position.unseen)
            if stage in used_stages:
                continue
            for goal in Goal:
                with suppress(TooManyTables):
                    if puzzle := self._puzzle_at(position, goal):
                        used_stages.add(stage)
                        yield puzzle
                        break

    def _positions(self) -> list[Position]:
        """Returns, in random order, a new game's positions that show a new card or hide none."""
        position = shuffled(self._mode, self._rng)
        _, steps = play_out(position, ComputerPlayer(LEVELS[_BOT_LEVEL], self._rng.getrandbits(32)))
        positions = []
        for step in steps[:-1]:
            before, position = position, position.after(step.action)
            fits = all(len(down) + len(up) <= _TALLEST_COLUMN for down, up in position.columns)
            if fits and (position.unseen < before.unseen or not position.unseen):
                positions.append(position)
        return self._rng.sample(positions, len(positions))

    def _wanted_pars(self, goal: Goal) -> list[int]:
        quotas = {par: self._count * share / 100 for par, share in SHARES.items()}
        return [
            par
            for par, quota in quotas.items()
            if self._pars[par] < quota and self._goals[par, goal] < quota * _MOST_FOR_ONE_GOAL
        ]

    def _puzzle_at(self, position: Position, goal: Goal) -> Puzzle | None:
        table, pars = table_of(position), self._wanted_pars(goal)
        # Once every card is showing, only the win is still a challenge.
        if not pars or (goal is Goal.WIN) == bool(position.unseen):
            return None
        found = shortest(table, goal, max(pars), QUICK)
        if not found or (par := len(found.line)) not in pars:
            return None
        if len(list(legal_moves(table))) < _FEWEST_FIRST_MOVES:
            return None
        hasty = hasty_success(table, goal, par + SPARE_MOVES, self._rng, most_hasty_success(par))
        if hasty > most_hasty_success(par):
            return None
        puzzle = compose(table, goal, found, hasty, self._rng)
        return puzzle if puzzle.themes and is_good_play(position, puzzle.moves) else None
