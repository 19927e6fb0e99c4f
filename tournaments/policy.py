from django.urls import reverse

from games.models import Game
from games.policies import Policy
from tournaments.actions.rescoring import ask_for_rescoring
from tournaments.actions.rounds import follow_ending
from tournaments.models import GAME_KIND


class TournamentPolicy(Policy):
    kind, label, template_folder = GAME_KIND, "Tournament", "tournaments"
    ranked, hints, assists, practice_while_sealed = True, False, False, False
    sealed_until = "the round ends for everyone"

    def competition_url(self, game: Game) -> str:
        return reverse("tournament", args=[game.competition])

    def after_ending(self, game: Game) -> None:
        follow_ending(game)

    def after_voiding(self, game: Game) -> None:
        ask_for_rescoring(game.competition)
