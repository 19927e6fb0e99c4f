"""Starts attempts at a challenge, and practice on its deal."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import TOPIC as CLUBS_TOPIC
from clubs.queries import club_ids_of
from daily.actions.challenges import prepare_challenge
from daily.models import GAME_KIND, Attempt, Challenge
from daily.queries import attempted_game
from games.models import Game, still_sealed
from games.play.endings import expire_if_overdue
from games.play.practice import practise_deal
from games.play.start import create_game
from infra import clock
from infra.problems import Problem
from infra.realtime.notify import notify


def attempt_today(player: Player, mode: str, *, shown: bool = True) -> Game:
    """Returns the player's one attempt at today's challenge, and starts it if they have none."""
    challenge = prepare_challenge(clock.today(), mode)
    if game := attempted_game(player.pk, challenge.pk):
        return expire_if_overdue(game)
    if not challenge.deal.sealed:
        # The site's time zone was moved back into a day whose cards are already public.
        raise Problem("daily_closed", _("Today's challenge is over. The next opens at midnight."), status=409)
    try:
        return start_attempt(player, challenge, shown=shown)
    except IntegrityError:
        if game := attempted_game(player.pk, challenge.pk):
            return game
        raise


@transaction.atomic
def start_attempt(player: Player, challenge: Challenge, *, shown: bool = True) -> Game:
    """Deals the player's ranked game. The caller must have checked that it is the challenge's day."""
    game = create_game(player, challenge.deal, kind=GAME_KIND, deadline=challenge.ends_at, shown=shown)
    Attempt.objects.create(game=game, challenge=challenge, player=player)
    notify(CLUBS_TOPIC, *club_ids_of(player))
    return game


def practise_challenge(player: Player, challenge: Challenge, *, shown: bool = True) -> Game:
    """Starts a practice game on a challenge's deal. While it is sealed, the player's attempt must be over."""
    over = challenge.attempts.filter(player=player, game__ended_at__isnull=False)
    if challenge.deal.sealed and not over.exists():
        message = _("This deal opens for practice when your attempt is over, or everyone's time is up.")
        raise still_sealed(message)
    return practise_deal(player, challenge.deal, shown=shown)
