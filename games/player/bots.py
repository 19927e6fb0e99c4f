"""Plays a deal at every level beforehand, so that a bot is ready the moment that a race begins."""

from games.engine import Position
from games.player.levels import LEVELS, BotGame
from games.player.playing import ComputerPlayer, play_out


def bot_game(position: Position, level: int, seed: int) -> BotGame:
    _, steps = play_out(position, ComputerPlayer(LEVELS[level], seed, LEVELS[level].undos))
    return [(str(step.action), round(step.difficulty, 2)) for step in steps]


def bot_games(position: Position, seed: int) -> dict[str, BotGame]:
    """Returns each level's game. The levels are text, since they are stored as JSON keys."""
    return {str(level): bot_game(position, level, seed) for level in LEVELS}
