"""Starts the players' games. The opponent's is what accepts a duel."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from duels.actions.challenges import (
    NEW_DUELS,
    Terms,
    check_has_not_blocked,
    check_may_duel,
    create_duel,
    duel_over,
)
from duels.actions.endings import advance, advance_duels_of
from duels.actions.locking import lock_duels, locked_duel
from duels.models import GAME_KIND, Duel, Offer
from duels.queries import is_invited, waiting_duels
from games.deals.claiming import claim_fair_deal
from games.deals.waiting import Priority
from games.models import Game
from games.play.start import create_game
from infra import clock
from infra.problems import Problem, not_found


def attempt(duel_id: str, player: Player) -> Game:
    """Returns the player's one game in a duel, and makes it if there is none. Anyone may take a link.

    The clock of a new game waits for `start_clock`.
    """
    advance(Duel.objects.filter(pk=duel_id))
    with transaction.atomic():
        duel = locked_duel(duel_id, player)
        side = duel.side_of(player)
        if side and side.game:
            return side.game
        if not side and duel.offer != Offer.LINK:
            raise not_found("duel")
        if not (side or is_invited(duel, player)):
            raise Problem("duel_taken", _("This duel can no longer be taken."), status=409)
        if not duel.is_open or duel.deadline <= clock.now():
            raise duel_over()
        if not side:
            check_has_not_blocked(player, duel.challenger)
        return _deal_to(check_may_duel(player), duel)


def seek(player: Player, terms: Terms) -> Duel:
    """Takes the oldest duel of the mode that waits for anyone, or else starts one, and makes the game.

    A player who has not finished their game in such a duel gets that duel again.
    """
    advance_duels_of(player)
    while True:
        with transaction.atomic():
            oldest = waiting_duels(player, terms.mode).values_list("pk", flat=True).first()
            lock_duels(Duel.objects.filter(pk=oldest), player)
            waiting = waiting_duels(player, terms.mode).first()
            if (waiting and waiting.pk) == oldest:
                return _unfinished_seek(player, terms.mode) or _take_or_start(player, terms, waiting)
            # Somebody else was quicker. Rolling back frees the locks for the next try.
            transaction.set_rollback(True)


def _unfinished_seek(player: Player, mode: str) -> Duel | None:
    playing = Game.objects.unfinished().filter(player=player, kind=GAME_KIND, mode=mode)
    return Duel.objects.open().filter(offer=Offer.ANYONE, pk__in=playing.values("competition")).first()


def _take_or_start(player: Player, terms: Terms, waiting: Duel | None) -> Duel:
    duel = waiting or create_duel(player, terms, Offer.ANYONE)
    _deal_to(check_may_duel(player), duel)
    # Counted last, so that asking again while deals are being prepared costs nothing.
    NEW_DUELS.spend(player.pk)
    return duel


def _deal_to(player: Player, duel: Duel) -> Game:
    if duel.deal is None:
        duel.deal = claim_fair_deal(
            duel.mode,
            "",
            priority=Priority.MATCH,
            requester=f"duel of player {player.pk}",
            sealed_until=duel.over_by,
            player_ids=[player.pk],
        )
    shown_by = max(duel.deadline, clock.now() + duel.time_limit)
    game = create_game(player, duel.deal, kind=GAME_KIND, competition=duel.pk, deadline=shown_by, shown=False)
    if player == duel.challenger:
        duel.challenger_game = game
    else:
        duel.opponent, duel.opponent_game = player, game
    duel.save()
    return game
