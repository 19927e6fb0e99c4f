from collections.abc import Iterable, Sequence

from clubs.actions.recounts import recount_day
from clubs.models import Membership
from daily.policy import DailyPolicy
from games.models import Game
from infra.prepared import Prepared
from leaderboards.actions.placing import place_games


@Prepared
def _ever_in_a_club(player_ids: list[int]) -> Iterable[int]:
    return Membership.objects.filter(player__among=player_ids).values_list("player", flat=True).distinct()


class RankedDailyPolicy(DailyPolicy):
    """The daily challenge, with its results placed on the boards, and in clubs."""

    def after_endings(self, games: Sequence[Game]) -> None:
        place_games(games)
        for player_id in _ever_in_a_club([game.player_id for game in games]):
            recount_day(player_id, games[0].deal.challenge.date)

    def after_voiding(self, game: Game) -> None:
        self.after_endings([game])
