"""What a player does: join, leave, start a round of an open tournament, and say that they are still there."""

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.entry.access import refuse_bots
from accounts.models import Player
from games.models import Game
from games.play.endings import expire_if_overdue, resign
from infra import clock
from infra.problems import Problem, limit_reached, not_found
from tournaments.actions import rounds
from tournaments.actions.rescoring import ask_for_rescoring
from tournaments.actions.viewers import notify_viewers
from tournaments.models import MOST_PLAYERS, Entrant, Round, Tournament


@transaction.atomic
def join(tournament_id: str, player: Player) -> None:
    """Enters the player, unless they are in already. A late joiner gets what is left of the round."""
    tournament = Tournament.objects.lock(tournament_id)
    entrant = tournament.entrants.filter(player=player).first()
    if entrant and entrant.removed:
        raise _removed()
    if entrant is None or entrant.withdrawn:
        _check_may_join(tournament, player, is_new=entrant is None)
        rank = None if tournament.began_at else 1
        entrant = entrant or Entrant(tournament=tournament, player=player, rank=rank)
        entrant.withdrawn = False
        entrant.save()
        if tournament.began_at:
            ask_for_rescoring(tournament.pk)
        notify_viewers(tournament.pk)
    if tournament.format == Tournament.Format.LIVE and tournament.began_at:
        _deal_late(tournament, entrant)


def _check_may_join(tournament: Tournament, player: Player, *, is_new: bool) -> None:
    if tournament.ended_at:
        raise tournament_over()
    if tournament.began_at and tournament.is_knockout:
        message = _("You cannot join a knockout after it has started, but you can watch.")
        raise Problem("tournament_begun", message, status=409)
    if player.is_guest and not tournament.guests:
        message = _("This tournament is for accounts. Sign up, and you keep your games.")
        raise Problem("guest", message, status=403)
    if not tournament.bots:
        refuse_bots(player, _("This tournament is for people. Its organiser can allow bots."))
    if is_new and tournament.entrants.filter(removed=False).count() >= MOST_PLAYERS:
        raise limit_reached("tournament_full", _("This tournament has its %(limit)s players."), MOST_PLAYERS)


def _deal_late(tournament: Tournament, entrant: Entrant) -> None:
    now = clock.now()
    running = tournament.rounds.filter(ended_at=None, deadline__gt=now).first()
    if running and not running.results.filter(entrant=entrant).exists():
        # The game runs on the round's clock, so that nobody gains by watching the standings first.
        rounds.deal_to(running, [entrant], running.starts_at, running.deadline)
        Round.objects.filter(pk=running.pk).update(still_here_at=now)
        notify_viewers(tournament.pk)


@transaction.atomic
def leave(tournament_id: str, player: Player) -> None:
    """Withdraws the player and resigns any game under way. In a knockout, they are out at once."""
    tournament = Tournament.objects.lock(tournament_id, with_deals=True)
    if entrant := tournament.entrants.filter(player=player, removed=False).first():
        withdraw_and_resign(tournament, entrant)


def withdraw_and_resign(tournament: Tournament, entrant: Entrant) -> None:
    """Withdraws an entrant and resigns their games. The tournament and its deals must be locked."""
    withdraw(tournament, entrant)
    for game in tournament.games().unfinished().filter(player=entrant.player_id):
        if not expire_if_overdue(game).finished:
            resign(game)


def withdraw(tournament: Tournament, entrant: Entrant) -> None:
    """Takes an entrant out of a locked tournament. One who has had no game is simply deleted."""
    if tournament.ended_at or entrant.withdrawn:
        return
    if entrant.removed or entrant.results.exists():
        entrant.withdrawn = True
        if tournament.is_knockout and tournament.began_at:
            last = tournament.entrants.aggregate(last=Max("leaving_order", default=0))["last"]
            entrant.leaving_order = last + 1
            entrant.left_after_rounds = tournament.rounds.exclude(ended_at=None).count()
        entrant.save(update_fields=["withdrawn", "left_after_rounds", "leaving_order"])
    else:
        entrant.delete()
    if tournament.began_at:
        ask_for_rescoring(tournament.pk)
    notify_viewers(tournament.pk)


def attempt_round(tournament_id: str, player: Player, number: int, *, shown: bool = True) -> Game:
    """Returns the player's one game in a round of an open tournament, and starts it if need be."""
    with transaction.atomic():
        tournament = Tournament.objects.lock(tournament_id)
        if not 1 <= number <= len(tournament.modes):
            raise not_found("round")
        own = Game.objects.filter(player=player, tournament_result__round__tournament=tournament)
        game = own.filter(tournament_result__round__number=number).select_related("deal", "player").first()
        game = game or _start_attempt(tournament, player, number, shown)
    return expire_if_overdue(game)


def _start_attempt(tournament: Tournament, player: Player, number: int, shown: bool) -> Game:
    now, closes_at = clock.now(), tournament.closes_at
    if not tournament.is_open_format:
        message = _("In this tournament everyone starts each round together. Your game is in its `game`.")
        raise Problem("not_open", message, status=409)
    if tournament.is_upcoming:
        raise Problem("not_started", _("This tournament has not opened yet."), status=409)
    if tournament.ended_at or closes_at is None or closes_at <= now:
        raise tournament_over()
    entrant = tournament.entrants.filter(player=player, withdrawn=False).first()
    if entrant is None or entrant.removed:
        raise _removed() if entrant else _not_entered()
    chosen = tournament.rounds.filter(number=number).first()
    chosen = chosen or rounds.add_round(tournament, number, now, closes_at)
    notify_viewers(tournament.pk)
    return rounds.deal_to(chosen, [entrant], now, tournament.deadline_of_attempt(now), shown=shown)[0]


@transaction.atomic
def say_still_here(tournament_id: str, player: Player) -> None:
    """Postpones the quiet ending, as a move would. Does nothing if the player's game is over."""
    tournament = Tournament.objects.lock(tournament_id)
    if not tournament.entrants.filter(player=player).exists():
        raise _not_entered()
    if tournament.games().unfinished().filter(player=player).exists():
        tournament.rounds.filter(ended_at=None).update(still_here_at=clock.now())
        notify_viewers(tournament.pk)


def tournament_over() -> Problem:
    return Problem("tournament_over", _("This tournament is over."), status=409)


def _removed() -> Problem:
    return Problem("removed", _("The organiser removed you from this tournament."), status=403)


def _not_entered() -> Problem:
    return Problem("not_entered", _("Join the tournament first."), status=403)
