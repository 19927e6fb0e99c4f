from django.urls import reverse

from games.models import Game
from games.policies import Policy
from races.actions import endings
from races.models import GAME_KIND


class RacePolicy(Policy):
    kind, label, template_folder = GAME_KIND, "Race", "races"
    ranked, hints, assists, practice_while_sealed = True, False, False, False
    sealed_until = "the race ends"

    def competition_url(self, game: Game) -> str:
        return reverse("race", args=[game.competition])

    def after_ending(self, game: Game) -> None:
        endings.follow_game(game)

    after_voiding = after_ending
