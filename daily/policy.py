from django.utils.translation import gettext_lazy

from daily.models import GAME_KIND
from games.models import Game
from games.policies import Policy


class DailyPolicy(Policy):
    kind, label, template_folder = GAME_KIND, gettext_lazy("Daily"), "daily"
    ranked, assists, pauses = True, False, False

    def competition_url(self, game: Game) -> str:
        return game.deal.challenge.get_absolute_url()
