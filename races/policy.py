from collections.abc import Sequence

from django.urls import reverse
from django.utils.translation import gettext_lazy

from games.engine import Status
from games.models import Game
from games.policies import Policy
from races.actions import endings
from races.models import GAME_KIND


class RacePolicy(Policy):
    kind, label, template_folder = GAME_KIND, gettext_lazy("Race"), "races"
    ranked = ends_quietly = True
    hints = assists = pauses = practice_while_sealed = False

    def competition_url(self, game: Game) -> str:
        return reverse("race", args=[game.competition])

    def after_endings(self, games: Sequence[Game]) -> None:
        endings.after_game_ended(min(games, key=lambda game: (game.status != Status.WON, game.elapsed_ms)))

    def after_voiding(self, games: Sequence[Game]) -> None:
        endings.rank_and_rate_again([game.competition for game in games])
