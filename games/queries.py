"""Finds the game or the mode that an address names."""

from games.engine import BadNotation, parse_mode
from games.models import Game
from infra.problems import Problem, not_found


def mode_named(text: str) -> str:
    try:
        return parse_mode(text).name
    except BadNotation as error:
        raise Problem("not_found", str(error), status=404) from None


def find_game(game_id: str) -> Game:
    """Returns any player's game. The caller must decide who may see it."""
    if game := Game.objects.select_related("deal", "player").filter(pk=game_id).first():
        return game
    raise not_found("game")


def own_game(game_id: str, player_id: int | None) -> Game:
    game = find_game(game_id)
    if game.player_id != player_id:
        raise not_found("game")
    return game
