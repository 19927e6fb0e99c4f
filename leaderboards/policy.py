from collections.abc import Sequence

from clubs.actions.recounts import recount_day
from clubs.models import Membership
from daily.policy import DailyPolicy
from games.models import Game
from leaderboards.actions.placing import place_games


class RankedDailyPolicy(DailyPolicy):
    """The daily challenge, with its results placed on the boards, and in clubs."""

    def after_endings(self, games: Sequence[Game]) -> None:
        place_games(games)
        ever_members = Membership.objects.filter(player__in=[game.player_id for game in games])
        for player_id in ever_members.values_list("player", flat=True).distinct():
            recount_day(player_id, games[0].deal.challenge.date)

    def after_voiding(self, game: Game) -> None:
        self.after_endings([game])
