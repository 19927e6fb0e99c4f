"""Every table that a game passed through, and what is proved about each.

Undos make a game a tree. A *step* is the `seq` of a move or a deal, or 0 for the start, and its parent is
the step that undo would lead back to. Equal tables are one *place*, known by the first `seq` that showed it.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine import Move, Play, Position, Refusal, parse_action
from games.solver import Verdict


class WrongTurn(NamedTuple):
    """Where a line of play left the tables that are known to be winnable."""

    first: int
    """The step that left them."""
    lost_by: int | None
    """The first step after which the game is proved lost, if there is one."""
    undone: bool


class GameTree:
    def __init__(self, plays: Iterable[Play], actions: Sequence[str]) -> None:
        """Builds the tree from the game at every `seq` from 0 (`plays`), and the `actions` between."""
        self.actions = actions
        self.positions: list[Position] = []
        self.parent: dict[int, int] = {}
        self._place: list[int] = []
        self._places: dict[Position, int] = {}
        self._onward: defaultdict[int, set[int]] = defaultdict(set)
        self._backward: defaultdict[int, dict[int, str]] = defaultdict(dict)
        self._lines: dict[int, tuple[str, ...]] = {}
        self._way: dict[int, tuple[str, int]] = {}
        self._lost: set[int] = set()
        self.line = [0]
        """The steps that were never taken back."""
        self.step_at: list[int] = []
        """For each `seq`, the step whose table is showing."""
        for seq, play in enumerate(plays):
            self.positions.append(play.position)
            self._place.append(self._places.setdefault(play.position, seq))
            if play.undos == len(self.line):
                self.parent[seq] = self.line[-1]
                self.line.append(seq)
                self._connect(seq - 1, seq, actions[seq - 1])
                if back := _way_back(self.positions[seq - 1], play.position, actions[seq - 1]):
                    self._connect(seq, seq - 1, str(back))
            del self.line[play.undos + 1 :]
            self.step_at.append(self.line[-1])
        if self.positions[-1].won:
            self.prove_winnable(self.line[-1], ())

    def _connect(self, start: int, end: int, action: str) -> None:
        self._onward[self._place[start]].add(self._place[end])
        self._backward[self._place[end]][self._place[start]] = action

    def place(self, seq: int) -> int:
        return self._place[seq]

    def choice(self, step: int) -> tuple[int, str]:
        """Returns a step's place and action, which are the same each time that it is made again."""
        return self._place[step - 1], self.actions[step - 1]

    def shows_cards(self, step: int) -> bool:
        """Whether a step turned a card or dealt. The start counts too."""
        return step == 0 or self.positions[step].unseen < self.positions[step - 1].unseen

    def verdict(self, seq: int) -> Verdict:
        place = self._place[seq]
        if place in self._lines or place in self._way:
            return Verdict.WINNABLE
        return Verdict.LOST if place in self._lost else Verdict.UNKNOWN

    def prove_winnable(self, seq: int, line: Sequence[str]) -> None:
        """Marks as winnable every table on this winning line, and every table that led to one of those."""
        position, proved = self.positions[seq], deque[int]()
        for done in range(len(line) + 1):
            if (place := self._places.get(position)) is not None:
                if place not in self._lines or len(line) - done < len(self._lines[place]):
                    self._lines[place] = tuple(line[done:])
                proved.append(place)
            if done < len(line):
                position = position.after(parse_action(line[done]))
        while proved:
            place = proved.popleft()
            for before, action in self._backward[place].items():
                if self.verdict(before) is not Verdict.WINNABLE:
                    self._way[before] = (action, place)
                    proved.append(before)

    def prove_lost(self, seq: int) -> None:
        """Marks this table as lost, and every table that followed from it."""
        waiting = [self._place[seq]]
        while waiting:
            if (place := waiting.pop()) not in self._lost:
                self._lost.add(place)
                waiting += self._onward[place]

    def winning_line(self, seq: int) -> list[str]:
        """Returns a win from a winnable table: the player's moves up to a solved table, then the solver's."""
        place, line = self._place[seq], []
        while place not in self._lines:
            action, place = self._way[place]
            line.append(action)
        return [*line, *self._lines[place]]

    def branches(self) -> list[list[int]]:
        """Returns the steps that were undone, as unbroken lines of play, the latest first."""
        covered, branches = set(self.line), []
        for step in reversed(self.parent):
            branch = []
            while step not in covered:
                covered.add(step)
                branch.append(step)
                step = self.parent[step]
            if branch:
                branches.append(branch[::-1])
        return branches

    def wrong_turns(self) -> list[WrongTurn]:
        """Returns the wrong turn that was never undone, then the fatal ones that were, the latest first."""
        kept, first_doubt = set(self.line), dict[int, int]()
        turns: dict[tuple[int, int], WrongTurn] = {}
        for step, parent in self.parent.items():
            if self.verdict(step) is Verdict.WINNABLE:
                continue
            if self.verdict(parent) is Verdict.WINNABLE:
                first_doubt[step] = step
            elif parent in first_doubt:
                first_doubt[step] = first_doubt[parent]
            else:
                continue
            first = first_doubt[step]
            if self.verdict(step) is Verdict.LOST and self.verdict(parent) is not Verdict.LOST:
                # A repeated wrong turn is reported once, where it was last made.
                turns[self._place[first - 1], self._place[step]] = WrongTurn(first, step, step not in kept)
        found = list(turns.values())
        if self.verdict(end := self.line[-1]) is Verdict.UNKNOWN and end in first_doubt:
            found.append(WrongTurn(first_doubt[end], None, undone=False))
        return sorted(found, key=lambda turn: (turn.undone, -turn.first))


def _way_back(before: Position, after: Position, action: str) -> Move | None:
    """Returns the move that reverses this one, if there is one. Both tables then share a verdict."""
    move = parse_action(action)
    if not isinstance(move, Move):
        return None
    back = Move(move.target, move.source, move.size)
    try:
        return back if after.after(back) == before else None
    except Refusal:
        return None
