from daily.policy import DailyPolicy
from games.models import Game
from leaderboards.actions.placing import place_player


class RankedDailyPolicy(DailyPolicy):
    """The daily challenge, with its results placed on the boards."""

    def after_ending(self, game: Game) -> None:
        place_player(game.player_id, only=game)

    after_voiding = after_ending
