from collections.abc import Sequence
from datetime import datetime, timedelta

from django.urls import reverse
from django.utils.translation import gettext_lazy

from duels.actions import endings
from duels.models import GAME_KIND
from games.models import Game
from games.policies import Policy, usual_time_limit


class DuelPolicy(Policy):
    kind, label, template_folder = GAME_KIND, gettext_lazy("Duel"), "duels"
    ranked = True
    hints = assists = pauses = practice_while_sealed = False

    def competition_url(self, game: Game) -> str:
        return reverse("duel", args=[game.competition])

    def deadline_if_begun(self, game: Game, now: datetime) -> datetime:
        # With no duel left to decide, the deal is unsealed, and the game may take its whole time.
        deadline = now + timedelta(seconds=usual_time_limit(game.mode))
        return min(deadline, game.deal.sealed_until or now) if game.deal.sealed else deadline

    def after_endings(self, games: Sequence[Game]) -> None:
        endings.after_attempt_ended(games[0].competition)

    def after_voiding(self, games: Sequence[Game]) -> None:
        endings.decide_again([game.competition for game in games])
