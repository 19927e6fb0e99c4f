"""Finding a game on someone's behalf. Each of these is an access rule."""

from games.actions import settled
from games.models import Game
from infra.problems import not_found


def find_game(game_id: str) -> Game:
    """For callers that decide access themselves."""
    game = Game.objects.select_related("deal", "player").filter(pk=game_id).first()
    if game is None:
        raise not_found("game")
    return settled(game)


def own_game(game_id: str, player_id: int | None) -> Game:
    game = find_game(game_id)
    if game.player_id != player_id:
        raise not_found("game")
    return game


def unsealed_game(game_id: str) -> Game:
    """Open to anyone who has its id."""
    game = find_game(game_id)
    game.check_unsealed()
    return game
