"""Everything that a moderator does to a player, a result or a name. Each act is logged and can be undone.

Acts may overlap. A player stays banned, and a result void, until every act that says so has been undone.
"""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Player
from clubs.models import Role
from games.models import Game
from games.play.endings import lock_game
from infra import clock
from infra.problems import Problem
from moderation.models import Act, Case, Reason
from races.models import Race
from workflows.banning import ban, set_ban_state, unban
from workflows.name_resets import NAME_FIELDS, reset_names, restore_names
from workflows.players import lock_players
from workflows.refunding import is_being_refunded, start_refund
from workflows.voiding import set_race_voided, set_voided

Kind = Act.Kind

_SUBJECT = ("player", "game", "club", "tournament")
_BANS = (Kind.BAN, Kind.REFUND)


@transaction.atomic
def decide(case: Case, kind: str, moderator: Player) -> Act:
    """Acts on a case's subject, and closes the case."""
    act = act_on(kind, moderator, **{name: getattr(case, name) for name in _SUBJECT})
    if not Case.objects.filter(Q(closed_by=None) | Q(closed_by=act), pk=case.pk).update(closed_by=act):
        raise Problem("case_closed", "Another moderator has dealt with that already.", status=409)
    return act


@transaction.atomic
def act_on(kind: str, moderator: Player, **fields: Any) -> Act:
    """Logs an act and carries it out. It also closes the open cases that the act answers."""
    act = Act(kind=kind, moderator=moderator, **fields)
    _check_may_act(act, moderator)
    act.save()
    if kind in NAME_FIELDS:
        reset_names(act)
    elif kind in _BANS:
        _ban(act)
    elif kind == Kind.DISMISS:
        Game.objects.filter(pk=act.game_id).update(suspicion="")
    else:
        _void(act)
    answered = Q(player=act.player) if kind in _BANS else Q(game=act.game) if act.game else Q(pk=None)
    cases = Case.objects.filter(answered, closed_by=None)
    # A cheat who was banned for a name still has results to be judged.
    (cases.exclude(about=Case.About.RESULT) if kind == Kind.BAN else cases).update(closed_by=act)
    return act


@transaction.atomic
def undo(act: Act, moderator: Player) -> str:
    """Undoes an act and reopens its cases. Returns a warning if another act still has the same effect."""
    act = Act.objects.select_for_update(no_key=True).get(pk=act.pk)
    _check_may_act(act, moderator)
    if act.undone_at:
        return ""
    act.undone_at, act.undone_by = clock.now(), moderator
    act.save(update_fields=["undone_at", "undone_by"])
    warning = ""
    if act.kind in NAME_FIELDS:
        restore_names(act)
    elif act.kind in _BANS:
        warning = _undo_ban(act)
    elif act.kind == Kind.DISMISS:
        for reason in Reason.objects.filter(case__closed_by=act, kind=Reason.Kind.PACE):
            Game.objects.filter(pk=reason.flagged_id).update(suspicion=reason.text)
    else:
        warning = _undo_void(act)
    act.cases.update(closed_by=None)
    return warning


@transaction.atomic
def lift_ban(player: Player, moderator: Player) -> None:
    """Undoes every act that bans the player, with any refund."""
    for act in _acts_to_undo(Act(kind=Kind.BAN, player=player), *_BANS):
        undo(act, moderator)


@transaction.atomic
def restore_result(moderator: Player, kind: str, **subject: Any) -> None:
    """Undoes every act that voids a game or a race."""
    for act in _acts_to_undo(Act(kind=kind, **subject), kind):
        warning = undo(act, moderator)
    if warning:
        raise Problem("still_void", warning, status=409)


def _acts_to_undo(act: Act, *kinds: str) -> list[Act]:
    """Returns the acts like this one that are in force. With none in the log, logs this one to undo."""
    if acts := list(_in_force(act, *kinds).order_by("-pk")):
        return acts
    act.save()
    return [act]


def _in_force(act: Act, *kinds: str) -> QuerySet[Act]:
    """Returns the acts of these kinds that have the same subject as this one, and are not undone."""
    subject = "player" if kinds[0] in _BANS else "race" if act.race_id else "game"
    return Act.objects.filter(kind__in=kinds, undone_at=None, **{subject: getattr(act, subject)})


def _ban(act: Act) -> None:
    assert act.player
    player = lock_players(act.player)[act.player.pk]
    if player.cheated or (act.kind == Kind.BAN and not player.is_active):
        raise Problem("already_done", f"{player} is banned already.", status=409)
    if act.kind == Kind.BAN:
        ban(player)
    elif is_being_refunded(player):
        raise Problem("not_yet", "Their last ban is still being undone. Try again shortly.", status=409)
    else:
        set_ban_state(player, is_active=False, cheated=True)
        start_refund(act)


def _undo_ban(act: Act) -> str:
    assert act.player
    player = lock_players(act.player)[act.player.pk]
    still_banned = _in_force(act, *_BANS).exists()
    if act.kind == Kind.REFUND:
        set_ban_state(player, is_active=not still_banned, cheated=False)
        start_refund(act)
    elif not still_banned:
        unban(player)
    return f"{player} stays banned, because another act bans them too." if still_banned else ""


def _void(act: Act) -> None:
    result = lock_game(act.game) if act.game else Race.objects.lock(act.race_id or "", with_games=True)
    if result.voided:
        raise Problem("already_done", "That result is already voided.", status=409)
    _set_voided(act, True)


def _undo_void(act: Act) -> str:
    if act.game:
        lock_players(act.game.player)
    elif not act.race:
        return "The game has been deleted since, so there is nothing to restore."
    if _in_force(act, act.kind).exists():
        return "The result stays void, because another act voids it too."
    if act.game and act.game.policy.ranked and (refund := _in_force(act, Kind.REFUND).first()):
        refund.voided.add(act.game)
        return f"The result stays void for as long as {act.player} is banned for cheating."
    _set_voided(act, False)
    return ""


def _set_voided(act: Act, voided: bool) -> None:
    if act.game:
        set_voided(act.game, voided)
    elif act.race:
        set_race_voided(act.race, voided)


def _check_may_act(act: Act, moderator: Player) -> None:
    """Refuses a moderator with a stake in the matter, except a superuser, who may have nobody to ask."""
    bans_themselves = act.kind in _BANS and act.player == moderator
    if bans_themselves or (not moderator.is_superuser and _has_a_stake(moderator, act)):
        raise Problem("own_case", "This concerns you, so leave it to another moderator.", status=403)
    if act.player and act.player.is_staff and not moderator.is_superuser:
        raise Problem("own_case", "Only a superuser can act on staff.", status=403)


def _has_a_stake(moderator: Player, act: Act) -> bool:
    """Returns whether the act is about them, a competition that they played in, or something they run."""
    competition = act.race_id or (act.game.competition if act.game and act.kind not in _BANS else "")
    return bool(
        act.player == moderator
        or (competition and moderator.games.filter(competition=competition).exists())
        or (act.tournament and act.tournament.organiser == moderator)
        or (act.club and act.club.memberships.current().filter(player=moderator, role=Role.OWNER).exists())
    )
