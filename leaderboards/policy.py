from collections.abc import Sequence

from clubs.actions.recounts import recount_days
from daily.models import Challenge
from daily.policy import DailyPolicy
from games.models import Game
from leaderboards.actions.placing import place_games


class RankedDailyPolicy(DailyPolicy):
    """The daily challenge, with its results placed on the boards, and in clubs."""

    def after_endings(self, games: Sequence[Game]) -> None:
        place_games(games)
        challenges = Challenge.objects.filter(deal__in={game.deal_id for game in games})
        if days := challenges.values_list("date", flat=True):
            recount_days([game.player_id for game in games], min(days), max(days))

    after_voiding = after_endings
