from collections.abc import Sequence

from django.urls import reverse
from django.utils.translation import gettext_lazy

from games.engine import Status
from games.models import Game
from games.policies import Policy
from infra.locks import lock
from races.actions import endings
from races.models import GAME_KIND, Race


class RacePolicy(Policy):
    kind, label, template_folder = GAME_KIND, gettext_lazy("Race"), "races"
    ranked = ends_quietly = True
    hints = assists = pauses = practice_while_sealed = False

    def competition_url(self, game: Game) -> str:
        return reverse("race", args=[game.competition])

    def after_endings(self, games: Sequence[Game]) -> None:
        endings.follow_game(min(games, key=lambda game: (game.status != Status.WON, game.elapsed_ms)))

    def after_voiding(self, games: Sequence[Game]) -> None:
        lock(Race.objects.filter(pk__in=[game.competition for game in games]))
        for game in games:
            endings.follow_game(game)
