"""Ends duels: when both have played, at the deadline, or with no result."""

from collections.abc import Iterable
from datetime import timedelta
from operator import attrgetter

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from duels import news
from duels.actions.locking import rows_of
from duels.models import LISTED_WITHOUT_RESULT, Duel, DuelQuerySet, Phase
from games.engine import Status
from games.models import Game
from games.play.endings import expire_together, seal_until
from infra import clock
from infra.locks import lock, lock_row
from infra.quarantine import Quarantine

WARNING_TIME = timedelta(hours=12)
_AT_A_TIME = 50

_advancing = Quarantine[str]("Advancing duel")


def after_attempt_ended(duel_id: str) -> None:
    """Runs once for each attempt. If the duel stays open, it is the other player's turn.

    The caller has locked the deal.
    """
    if duel := lock_row(Duel.objects.open().filter(pk=duel_id)):
        end_if_over(duel)
        if duel.is_open and any(side.has_played for side in duel.sides):
            news.turn.send(_yet_to_start(duel), duel.pk)


def _yet_to_start(duel: Duel) -> list[int]:
    """Returns the players who know of the duel and have not seen its cards."""
    return [side.player.pk for side in duel.sides if side.has_yet_to_start and duel.side_of(side.player)]


def end_if_over(duel: Duel) -> None:
    """Ends a locked, open duel once both have played, or the deadline has passed and nobody is playing."""
    sides = duel.sides
    if any(side.game and not side.game.finished for side in sides):
        return
    if clock.now() >= duel.deadline or (duel.is_accepted and all(side.is_done for side in sides)):
        duel.outcome = duel.outcome_by_games() if duel.is_accepted else ""
        end_duel(duel, Phase.FINISHED if duel.outcome else Phase.LAPSED)
        _tell_result(duel)


def _tell_result(duel: Duel) -> None:
    """Tells the players. Whoever has just made the last move sees the result anyway, so theirs is read."""
    if not duel.is_accepted:
        if duel.opponent or duel.challenger_game:
            news.result.send([duel.challenger_id], duel.pk)
        return
    played = [side.game for side in duel.sides if side.game and side.game.status != Status.EXPIRED]
    last = max(played, key=attrgetter("ended_at")) if len(played) == 2 else None
    for side in duel.sides:
        news.result.send([side.player.pk], duel.pk, read=side.game is not None and side.game == last)


def end_duel(duel: Duel, phase: Phase) -> None:
    """Stores the end of a locked duel, and unseals its deal. Every duel ends here."""
    duel.phase, duel.ended_at = phase, min(clock.now(), duel.over_by)
    duel.save()
    if duel.deal:
        seal_until(duel.deal, duel.ended_at, [side.game.pk for side in duel.sides if side.game])


def decide_again(duel_ids: Iterable[str]) -> None:
    """Corrects the outcomes of duels in which a game has been voided or restored."""
    duels = Duel.objects.filter(pk__in=list(duel_ids))
    lock(duels)
    for duel in duels.filter(phase=Phase.FINISHED).with_sides():
        duel.outcome = duel.outcome_by_games()
        duel.save(update_fields=["outcome"])


def advance(duels: DuelQuerySet) -> None:
    """Applies the deadlines and time limits that have passed. Readers call it, and so wait for no worker."""
    now = clock.now()
    due = Q(deadline__lte=now)
    for game in ("challenger_game", "opponent_game"):
        due |= Q(**{f"{game}__ended_at": None, f"{game}__deadline__lte": now})
    for duel_id in duels.open().filter(due).order_by("deadline").values_list("pk", flat=True):
        _advancing.attempt(duel_id, _advance_one, duel_id)


def advance_duels_of(player: Player) -> None:
    advance(Duel.objects.involving(player))


@transaction.atomic
def _advance_one(duel_id: str) -> None:
    duels = Duel.objects.open().filter(pk=duel_id)
    lock(*rows_of(duels))
    if duels.exists():
        expire_together(Game.objects.overdue().filter(deal__in=duels.values("deal"), competition=duel_id))
    if duel := duels.first():
        end_if_over(duel)


@transaction.atomic
def warn_of_deadlines() -> bool:
    """Warns the players of some duels whose deadline is near, once. Returns whether there were any."""
    near = Duel.objects.open().filter(warned=False, deadline__lte=clock.now() + WARNING_TIME)
    duels = list(near.select_for_update(skip_locked=True, no_key=True)[:_AT_A_TIME])
    Duel.objects.filter(pk__in=[duel.pk for duel in duels]).update(warned=True)
    for duel in duels:
        # A challenger has no deadline to meet until the duel is accepted.
        late = [each for each in _yet_to_start(duel) if duel.is_accepted or each != duel.challenger_id]
        news.deadline.send(late, duel.pk)
    return bool(duels)


@transaction.atomic
def delete_unplayed() -> bool:
    """Deletes some old duels that nobody played in. Returns whether there were any."""
    old = Duel.objects.filter(deal=None, ended_at__lt=clock.now() - LISTED_WITHOUT_RESULT).exclude(
        phase=Phase.OPEN
    )
    ids = list(old.select_for_update(skip_locked=True).values_list("pk", flat=True)[:_AT_A_TIME])
    Duel.objects.filter(pk__in=ids).delete()
    return bool(ids)
