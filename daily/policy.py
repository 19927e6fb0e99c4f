from daily.models import GAME_KIND
from games.models import Game
from games.policies import Policy


class DailyPolicy(Policy):
    kind, label, template_folder = GAME_KIND, "Daily", "daily"
    ranked, assists = True, False
    sealed_until = "an hour after the day closes"

    def competition_url(self, game: Game) -> str:
        return game.deal.challenge.get_absolute_url()
