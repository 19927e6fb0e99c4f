"""A game in progress: its position, its undo stack, and the player's moves, score and progress."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from games.engine.actions import Action, Command, Move, parse_action
from games.engine.position import Position
from games.engine.refusals import Refusal, RefusalCode
from games.engine.words import gettext as _


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    RESIGNED = "resigned"
    EXPIRED = "expired"


class Rules(NamedTuple):
    """The rules that differ between kinds of game."""

    hints: bool = True
    clean_play: bool = False


_OPEN_RULES = Rules()
_KEEP_EVERY = 8


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class UndoStack:
    """The undo stack, linked so that an action costs the same however long the game is.

    Only some steps keep their position, since a server holds a stack for every open game.
    """

    action: Action
    kept: Position | None
    rest: "UndoStack | None"
    depth: int

    def since_kept(self) -> list[Position]:
        """Returns the positions from the nearest kept one up to the one that `action` was played from."""
        if self.kept is not None:
            return [self.kept]
        assert self.rest is not None
        positions = self.rest.since_kept()
        return [*positions, positions[-1].after(self.rest.action)]


class Play(NamedTuple):
    start: Position
    position: Position
    rules: Rules
    status: Status
    progress: int
    """The best progress that this game has reached."""
    earlier: UndoStack | None = None
    moves: int = 0
    hints: int = 0
    clean: bool = True

    @classmethod
    def begin(cls, start: Position, rules: Rules = _OPEN_RULES) -> "Play":
        return cls(start, start, rules, Status.WON if start.won else Status.PLAYING, start.progress)

    @property
    def finished(self) -> bool:
        return self.status is not Status.PLAYING

    @property
    def score(self) -> int:
        return max(0, 500 - self.moves - 10 * self.hints + 100 * len(self.position.runs))

    @property
    def undos(self) -> int:
        """How many actions could be taken back."""
        return self.earlier.depth if self.earlier else 0

    def legal(self) -> list[Action]:
        """Returns the moves, and the deal, that would be accepted."""
        return [] if self.finished else self.position.legal()

    def trail(self) -> Iterator[Position]:
        """Yields the positions that undo would pass through, nearest first."""
        step, positions = self.earlier, list[Position]()
        while step is not None:
            positions = positions or step.since_kept()
            yield positions.pop()
            step = step.rest

    def read(self, text: object) -> Action:
        """Parses an action for this game. A finished game refuses with `game_over`, even a malformed one."""
        self._check_open()
        return parse_action(text)

    def after(self, action: Action) -> "Play":
        """Returns the game after an action, or raises a `Refusal`."""
        self._check_open()
        if isinstance(action, Move) or action is Command.DEAL:
            return self._advanced(action)
        if action is Command.RESIGN:
            return self._replace(status=Status.RESIGNED)
        if action is Command.HINT:
            if not self.rules.hints:
                raise Refusal(RefusalCode.HINTS_OFF, _("There are no hints in a race."))
            return self._replace(hints=self.hints + 1, clean=False)
        if self.earlier is None:
            raise Refusal(RefusalCode.NOTHING_TO_UNDO, _("There is nothing to take back: this is the start."))
        if action is Command.UNDO:
            return self._taken_back(self.earlier.since_kept()[-1], self.earlier.rest)
        return self._taken_back(self.start, None)

    def after_all(self, texts: Iterable[object]) -> "Play":
        """Returns the game after a list of actions in notation, or raises the first `Refusal`."""
        play = self
        for text in texts:
            play = play.after(play.read(text))
        return play

    def _check_open(self) -> None:
        if self.status is not Status.PLAYING:
            raise Refusal(RefusalCode.GAME_OVER, _("This game is over. Start a new one to play on."))

    def _advanced(self, action: Action) -> "Play":
        position, depth = self.position.after(action), self.undos
        return Play(
            self.start,
            position,
            self.rules,
            Status.WON if position.won else Status.PLAYING,
            max(self.progress, position.progress),
            UndoStack(action, None if depth % _KEEP_EVERY else self.position, self.earlier, depth + 1),
            self.moves + 1,
            self.hints,
            self.clean,
        )

    def _taken_back(self, position: Position, earlier: UndoStack | None) -> "Play":
        hides_a_card = position.unseen > self.position.unseen
        if hides_a_card and self.rules.clean_play:
            raise Refusal(
                RefusalCode.CLEAN_PLAY,
                _("Clean play is on, so you cannot undo a move that showed a new card."),
            )
        return self._replace(
            position=position, earlier=earlier, moves=self.moves + 1, clean=self.clean and not hides_a_card
        )
