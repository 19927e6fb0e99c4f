from clubs.actions.recounts import recount_day
from clubs.models import Membership
from daily.policy import DailyPolicy
from games.models import Game
from leaderboards.actions.placing import place_player


class RankedDailyPolicy(DailyPolicy):
    """The daily challenge, with its results placed on the boards, and in clubs."""

    def after_ending(self, game: Game) -> None:
        place_player(game.player_id, only=game)
        if Membership.objects.filter(player=game.player_id).exists():
            recount_day(game.player_id, game.deal.challenge.date)

    after_voiding = after_ending
