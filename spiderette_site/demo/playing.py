"""How a demo bot plays: along a deal's winning line, with slips, hints and now and then a loss."""

import random
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from accounts.models import Player
from games.engine import Action, Command, Play, parse_action
from games.models import Game
from games.play import log
from games.play.state import State
from infra import clock


class Bot(NamedTuple):
    player: Player
    skill: float
    """From 0 to 1."""


def play_together(games: Iterable[tuple[Bot, Game]], until: datetime) -> None:
    """Store the bots' actions in the order of their times, each with the clock at that time."""
    steps = sorted((step for bot, game in games for step in _steps(bot, game)), key=_moment)
    for step in steps:
        if _moment(step) <= until:
            with clock.stopped_at(_moment(step)):
                # Either leaves out a step that comes after a race's end, as it would a person's.
                if step.state.play.finished:
                    log.store(step)
                else:
                    log.append([step])


def _moment(step: log.Step) -> datetime:
    return step.game.starts_at + timedelta(milliseconds=step.state.at_ms)


def _steps(bot: Bot, game: Game) -> Iterator[log.Step]:
    state = State.first(game)
    usual_ms = (4600 - 2400 * bot.skill) * random.uniform(0.8, 1.25)
    for action in _actions(bot, game):
        state = state.after(action, state.at_ms + round(usual_ms * random.lognormvariate(-0.2, 0.6)))
        yield log.Step(game, str(action), state)


def _actions(bot: Bot, game: Game) -> Iterator[Action]:
    line = [parse_action(text) for text in game.deal.line or ()]
    play = Play.begin(game.deal.start)
    wins = random.random() < 0.55 + 0.45 * bot.skill - 0.07 * len(play.position.mode.suits)
    slips = random.uniform(0.02, 0.2) * (1.1 - bot.skill)
    for action in line if wins else line[: random.randrange(len(line) // 4, 3 * len(line) // 4)]:
        if game.rules.hints and random.random() < slips / 8:
            yield Command.HINT
        if random.random() < slips and (slip := _slip(play, action)):
            yield from (slip, Command.UNDO)
        play = play.after(action)
        yield action
    if not wins:
        yield Command.RESIGN


def _slip(play: Play, right: Action) -> Action | None:
    others = [action for action in play.legal() if action != right and not play.after(action).finished]
    return random.choice(others) if others else None
