from collections.abc import Sequence
from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext_lazy

from games.models import Game
from games.policies import Policy
from tournaments.actions.rescoring import ask_for_rescoring
from tournaments.actions.rounds import after_game_ended
from tournaments.models import GAME_KIND
from tournaments.queries import find_tournament


class TournamentPolicy(Policy):
    kind, label, template_folder = GAME_KIND, gettext_lazy("Tournament"), "tournaments"
    ranked = ends_quietly = True
    hints = assists = pauses = practice_while_sealed = False
    own_page = False

    def competition_url(self, game: Game) -> str:
        return reverse("tournament", args=[game.competition])

    def deadline_if_begun(self, game: Game, now: datetime) -> datetime:
        return find_tournament(game.competition).deadline_of_attempt(now)

    def after_endings(self, games: Sequence[Game]) -> None:
        after_game_ended(games[0])

    def after_voiding(self, games: Sequence[Game]) -> None:
        ask_for_rescoring(*{game.competition for game in games})
