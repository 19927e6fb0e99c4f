"""Finds the game or the mode that an address names."""

from collections.abc import Iterable

from games.engine import BadNotation, parse_mode
from games.models import Game
from infra.prepared import Prepared
from infra.problems import Problem, not_found


def mode_named(text: str) -> str:
    try:
        return parse_mode(text).name
    except BadNotation as error:
        raise Problem("not_found", str(error), status=404) from None


@Prepared
def _game(game_id: str) -> Iterable[Game]:
    return Game.objects.select_related("deal", "player").filter(pk=game_id)


def find_game(game_id: str) -> Game:
    """For callers that decide access themselves."""
    game = _game.first(game_id)
    if game is None:
        raise not_found("game")
    return game


def own_game(game_id: str, player_id: int | None) -> Game:
    game = find_game(game_id)
    if game.player_id != player_id:
        raise not_found("game")
    return game
