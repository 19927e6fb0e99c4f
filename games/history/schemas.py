"""Builds the API's list of games, each with its latest table."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache, reduce

import msgspec

from games.engine import Command, Play, Position, Status, parse_action
from games.models import Game
from games.play.state import Logged, State, logs_of
from games.schemas import SeenGame, seen

_parsed = lru_cache(maxsize=2048)(parse_action)


class ListedGame(SeenGame):
    """A game in a player's history, with when it was created and when it ended."""

    created_at: datetime | None = None
    ended_at: datetime | None = None
    known_deal: bool = False


def listed(games: Sequence[Game]) -> list[ListedGame]:
    logs = logs_of(games)
    # A log may have grown since its game's row was read.
    return [_listed(game, logs[game.pk][: game.seq]) for game in games]


def _listed(game: Game, log: list[Logged]) -> ListedGame:
    """Builds one item. It replays only the cards, which takes about half the work of `state_of`."""
    line, start = _actions_not_undone(log), game.deal.start
    play = Play(
        start=start,
        position=reduce(Position.after, map(_parsed, line), start),
        rules=game.rules,
        status=Status(game.status),
        progress=game.progress,
        moves=game.moves,
        hints=sum(entry.action == Command.HINT for entry in log),
        clean=game.is_clean,
    )
    state = State(play, game.seq, game.elapsed_ms, game.progress_ms, game.assisted)
    return msgspec.structs.replace(
        seen(ListedGame, game, state),
        undos=len(line),
        created_at=game.created_at,
        ended_at=game.ended_at,
        known_deal=game.known_deal,
    )


def _actions_not_undone(log: list[Logged]) -> list[str]:
    """Returns the moves and deals that were not taken back."""
    line: list[str] = []
    for _, action, _ in log:
        if action[0].isdigit() or action == Command.DEAL:
            line.append(action)
        elif action == Command.UNDO:
            line.pop()
        elif action == Command.RESTART:
            line.clear()
    return line
