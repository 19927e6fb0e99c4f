"""Voids a cheat's ranked games and tells their rivals how their ratings changed, or undoes that."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import OuterRef, Q, Subquery

from accounts.models import Player
from games.models import Game
from games.policies import ranked_kinds
from infra import clock
from infra.database import let_others_write
from infra.locks import lock_row
from moderation.actions.messages import send_message
from moderation.models import REFUNDING, Act, Message, Rival
from races.models import RERATING, RatingChange
from races.ratings.corrections import rerate_a_slice
from workflows.voiding import set_all_voided

GAMES_IN_A_SLICE, RIVALS_IN_A_SLICE = 20, 100
SLICES_AT_ONCE = 5
"""The moderator's request does this many slices itself, which finishes a short history at once."""
_RATINGS_WAIT = timedelta(minutes=5)


def start_refund(act: Act) -> None:
    """Starts a locked act's refund from the first game, or its undoing if `act.undone_at` is set."""
    REFUNDING.restart(act.pk, after=dict.fromkeys(ranked_kinds()))
    transaction.on_commit(partial(_do_first_slices, act.pk))


def _do_first_slices(act_id: int) -> None:
    for _ in range(SLICES_AT_ONCE):
        let_others_write()
        REFUNDING.do_slice(act_id)


def is_being_refunded(player: Player) -> bool:
    """Returns whether a refund of this player's games, or its undoing, is under way."""
    return Act.objects.filter(player=player, pk__in=REFUNDING.subjects()).exists()


def refund_a_slice(act_id: str) -> None:
    """Does a slice of `REFUNDING`: first the games, then the ratings, and then the messages."""
    act, tasks = lock_row(Act.objects.filter(pk=act_id)), REFUNDING.tasks(act_id)
    if act is None or (task := tasks.first()) is None:
        return
    after = task.details["after"]
    for kind in list(after):
        if games := _next_games(act, kind, after[kind]):
            _void_or_restore(act, [game.pk for game in games])
            after[kind] = [games[-1].created_at.isoformat(), games[-1].pk]
            break
        del after[kind]
    task.save(update_fields=["details"])
    if after:
        return
    if waiting := RERATING.tasks(*act.rivals.values_list("mode", flat=True).distinct()).first():
        rerate_a_slice(waiting.subject)
    elif not _tell_some_rivals(act):
        tasks.delete()


def _next_games(act: Act, kind: str, after: list[str] | None) -> list[Game]:
    games = Game.objects.filter(player=act.player_id, kind=kind).order_by("created_at", "pk")
    if after:
        at, pk = after
        games = games.filter(Q(created_at__gt=at) | Q(pk__gt=pk), created_at__gte=at)
    return list(games.only("created_at")[:GAMES_IN_A_SLICE])


def _void_or_restore(act: Act, game_ids: list[str]) -> None:
    modes = _note_rivals(act, game_ids)
    if act.undone_at:
        set_all_voided(list(act.voided.filter(pk__in=game_ids).values_list("pk", flat=True)), False)
    else:
        act.voided.add(*set_all_voided(game_ids, True))
    # Postpone rating again, which each slice would only restart. The refund does it once, at the end.
    RERATING.tasks(*modes).filter(due_at=None).update(due_at=clock.now() + _RATINGS_WAIT)


def _note_rivals(act: Act, game_ids: list[str]) -> set[str]:
    """Notes the present rating of all who were rated against these games, and returns the modes."""
    races = RatingChange.objects.filter(seat__game__in=game_ids).values("seat__race")
    latest = RatingChange.objects.filter(rating=OuterRef("rating")).order_by("-pk")
    changes = RatingChange.objects.filter(seat__race__in=races).exclude(seat__game__in=game_ids)
    found = changes.values_list(
        "rating__player", "rating__mode", Subquery(latest.values("pk")[:1]), Subquery(latest.values("mu")[:1])
    )
    rivals = [
        Rival(act=act, player_id=pk, mode=mode, change_id=change, mu=mu) for pk, mode, change, mu in found
    ]
    Rival.objects.bulk_create(rivals, ignore_conflicts=True)
    return {rival.mode for rival in rivals}


def _tell_some_rivals(act: Act) -> bool:
    """Tells some rivals how their ratings changed. Returns True if there may be more to tell."""
    rivals = list(act.rivals.select_related("change")[:RIVALS_IN_A_SLICE])
    kind = Message.Kind.REFUND_UNDONE if act.undone_at else Message.Kind.REFUNDED
    for rival in rivals:
        if change := round(rival.change.mu) - round(rival.mu):
            send_message(rival.player_id, kind, mode=rival.mode, points=change)
    Rival.objects.filter(pk__in=[rival.pk for rival in rivals]).delete()
    return len(rivals) == RIVALS_IN_A_SLICE
