from django.urls import reverse
from django.utils.translation import gettext_lazy

from games.models import Game
from games.policies import Policy
from races.actions import endings
from races.models import GAME_KIND


class RacePolicy(Policy):
    kind, label, template_folder = GAME_KIND, gettext_lazy("Race"), "races"
    ranked = True
    hints = assists = pauses = practice_while_sealed = False

    def competition_url(self, game: Game) -> str:
        return reverse("race", args=[game.competition])

    def after_ending(self, game: Game) -> None:
        endings.follow_game(game)

    after_voiding = after_ending
