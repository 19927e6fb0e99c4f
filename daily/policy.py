from collections.abc import Iterable

from django.utils.translation import gettext_lazy

from daily.models import GAME_KIND, Challenge
from games.models import Deal, Game
from games.policies import Policy
from infra.prepared import Prepared


@Prepared
def _challenge_on(deal_id: int) -> Iterable[Challenge]:
    return Challenge.objects.filter(deal=deal_id)


class DailyPolicy(Policy):
    kind, label, template_folder = GAME_KIND, gettext_lazy("Daily"), "daily"
    ranked, assists, pauses = True, False, False

    def competition_url(self, game: Game) -> str:
        return self.challenge_of(game).get_absolute_url()

    def challenge_of(self, game: Game) -> Challenge:
        if not Deal.challenge.is_cached(game.deal):
            (game.deal.challenge,) = _challenge_on(game.deal_id)
        return game.deal.challenge
