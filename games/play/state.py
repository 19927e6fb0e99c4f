"""Reads a game's log, and replays it into the game's state."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from games.engine import Action, Command, Play, Status, parse_action
from games.models import Entry, Game


class Event(StrEnum):
    """Entries that only the server writes."""

    EXPIRE = "expire"
    ASSIST = "assist"
    FREE_HINT = "free-hint"
    """A hint that costs nothing: it suggested no move, or one had been paid for on the same table."""


_EVENTS = {event.value: event for event in Event}


class State(NamedTuple):
    play: Play
    seq: int = 0
    at_ms: int = 0
    progress_ms: int = 0
    assisted: bool = False
    hinted: frozenset[int] = frozenset()
    """The hashes of the tables on which a hint has been paid for."""

    @classmethod
    def first(cls, game: Game) -> "State":
        return cls(Play.begin(game.deal.start, game.rules))

    @property
    def clean(self) -> bool:
        return self.play.clean and not self.assisted

    def after(self, action: Action | Event, at_ms: int) -> "State":
        """Returns the state after one more entry, or raises the engine's `Refusal`."""
        at_ms = max(at_ms, self.at_ms)
        if not isinstance(action, Event):
            play = self.play.after(action)
        elif action is Event.EXPIRE:
            play = self.play._replace(status=Status.EXPIRED)
        else:
            play = self.play
        progress_ms = at_ms if play.progress > self.play.progress else self.progress_ms
        hinted = self.hinted | {hash(play.position)} if action is Command.HINT else self.hinted
        return State(play, self.seq + 1, at_ms, progress_ms, self.assisted or action is Event.ASSIST, hinted)

    def charge_for(self, advice: Action | None) -> Command | Event:
        """Returns the entry to log for a hint that gave this advice: a paid hint, or a free one."""
        return Event.FREE_HINT if advice is None or hash(self.play.position) in self.hinted else Command.HINT

    def after_entry(self, entry: "Logged") -> "State":
        return self.after(_EVENTS.get(entry.action) or parse_action(entry.action), entry.at_ms)


class Logged(NamedTuple):
    seq: int
    action: str
    at_ms: int

    @property
    def by_player(self) -> bool:
        return self.action not in _EVENTS


def log_of(game: Game, *, after: int = 0) -> list[Logged]:
    entries = Entry.objects.filter(game=game.pk, seq__gt=after).order_by("seq")
    return [Logged(*row) for row in entries.values_list("seq", "action", "at_ms")]


def logs_of(games: Iterable[Game]) -> defaultdict[str, list[Logged]]:
    """Returns the logs of several games by their ids, in one query."""
    logs: defaultdict[str, list[Logged]] = defaultdict(list)
    entries = Entry.objects.filter(game__in=[game.pk for game in games]).order_by("game", "seq")
    for game_id, seq, action, at_ms in entries.values_list("game", "seq", "action", "at_ms"):
        logs[game_id].append(Logged(seq, action, at_ms))
    return logs


def states_of(game: Game, log: Iterable[Logged] | None = None) -> Iterator[State]:
    """Yields the state at every `seq`, from 0 on."""
    return accumulate(log_of(game) if log is None else log, State.after_entry, initial=State.first(game))


def state_of(game: Game, log: Iterable[Logged] | None = None) -> State:
    return reduce(State.after_entry, log_of(game) if log is None else log, State.first(game))
