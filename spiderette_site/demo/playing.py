"""Plays the demo bots' games. Like the bots in races, they see only the table."""

import random
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from accounts.models import Player
from games.models import Game
from games.play import log
from games.play.state import State
from games.player.bots import bot_game
from infra import clock
from races.ghosts.bots import bot_log


class Bot(NamedTuple):
    player: Player
    level: int


def play_together(games: Iterable[tuple[Bot, Game]], until: datetime) -> None:
    """Stores the bots' actions in the order of their times, each with the clock set to that time."""
    steps = sorted((step for bot, game in games for step in _steps(bot, game)), key=_moment)
    for step in steps:
        if _moment(step) <= until:
            with clock.stopped_at(_moment(step)):
                # Both calls leave out a step that comes after a race's end, as they would for a person.
                if step.state.play.finished:
                    log.store_on_one_deal([step])
                else:
                    log.append([step])


def _moment(step: log.Step) -> datetime:
    return step.game.starts_at + timedelta(milliseconds=step.state.at_ms)


def _steps(bot: Bot, game: Game) -> Iterator[log.Step]:
    state = State.first(game)
    played = bot_game(game.deal.start, bot.level, random.getrandbits(31))
    for entry in bot_log(played, bot.level, random.Random()):
        state = state.after_entry(entry)
        yield log.Step(game, entry.action, state)
