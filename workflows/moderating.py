"""What a moderator does about a case. Each act is logged with what it changed, so that it can be undone."""

from typing import Any

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from clubs.actions.managing import rename_club
from clubs.models import Role
from games.models import Game
from infra import clock
from infra.ids import new_code
from infra.problems import Problem
from moderation.actions.messages import tell
from moderation.models import Act, Case, Message, Reason
from moderation.queries.queue import players_in_flux
from tournaments.actions.organising import relabel
from workflows.banning import ban, set_standing, unban
from workflows.locks import lock_players
from workflows.naming import rename, set_display_name
from workflows.refunding import start_sweep, sweep_a_slice
from workflows.voiding import set_voided

Kind = Act.Kind

_SUBJECT = ("player", "game", "club", "tournament")
_BANS = (Kind.BAN, Kind.REFUND)
_CHANGED_FIELD: dict[str, str] = {Kind.RESET_HANDLE: "username", Kind.RESET_DISPLAY_NAME: "display_name"}


@transaction.atomic
def decide(case: Case, kind: str, moderator: Player) -> Act:
    """Acts on a case's subject, and closes it."""
    act = act_on(kind, moderator, **{name: getattr(case, name) for name in _SUBJECT})
    if not Case.objects.filter(Q(closed_by=None) | Q(closed_by=act), pk=case.pk).update(closed_by=act):
        raise Problem("case_closed", "Another moderator has dealt with that already.", status=409)
    return act


@transaction.atomic
def act_on(kind: str, moderator: Player, **subject: Any) -> Act:
    """Also closes the open cases that the act answers."""
    act = Act(kind=kind, moderator=moderator, **subject)
    _check_reach(act, moderator)
    act.before = _carry_out(act)
    act.save()
    if kind == Kind.REFUND:
        _sweep(act)
    answered = Q(player=act.player) if kind in _BANS else Q(game=act.game) if act.game else Q(pk=None)
    cases = Case.objects.filter(answered, closed_by=None)
    # A cheat who was banned for a name still has results to be judged.
    (cases.exclude(about=Case.About.RESULT) if kind == Kind.BAN else cases).update(closed_by=act)
    return act


def _carry_out(act: Act) -> dict[str, Any]:
    """Gives what it changed, as it was."""
    if act.kind == Kind.DISMISS:
        Game.objects.filter(pk=act.game_id).update(suspicion="")
        return {}
    if act.club:
        return _reset_club(act)
    if act.tournament:
        return _reset_tournament(act)
    assert act.player
    if act.kind == Kind.VOID:
        assert act.game
        set_voided(act.game, True)
        return {"voided": act.game.voided}
    player = lock_players(act.player)[act.player.pk]
    field = _CHANGED_FIELD.get(act.kind, "is_active")
    before = {field: getattr(player, field)}
    match act.kind:
        case Kind.REFUND:
            if player.cheated:
                raise Problem("already_done", f"{player} has been banned for cheating already.", status=409)
            if player.pk in players_in_flux():
                raise Problem(
                    "not_yet", "Their last ban is still being undone. Try again shortly.", status=409
                )
            set_standing(player, is_active=False, cheated=True)
        case Kind.BAN:
            ban(player)
        case Kind.RESET_HANDLE:
            _give_handle(player, f"Player-{new_code(8)}")
        case Kind.RESET_DISPLAY_NAME:
            set_display_name(player, "", by_operator=True)
            tell(player.pk, Message.Kind.DISPLAY_NAME_CLEARED)
    return before


def _reset_club(act: Act) -> dict[str, Any]:
    assert act.club
    name, owner = act.club.name, act.club.memberships.current().filter(role=Role.OWNER).first()
    rename_club(act.club, f"Club {new_code(4)}")
    tell(owner.player_id if owner else None, Message.Kind.TITLE_CHANGED, name=name)
    return {"name": name}


def _reset_tournament(act: Act) -> dict[str, Any]:
    assert act.tournament
    before = {"name": act.tournament.name, "public": act.tournament.public}
    relabel(act.tournament, name=f"Tournament {new_code(4)}", public=False)
    tell(act.tournament.organiser_id, Message.Kind.TITLE_CHANGED, name=before["name"])
    return before


def _give_handle(player: Player, name: str) -> None:
    """Its owner may then choose another at once."""
    rename(player, name)
    Player.objects.filter(pk=player.pk).update(renamed_at=None)
    tell(player.pk, Message.Kind.HANDLE_CHANGED, name=player.username)


@transaction.atomic
def undo(act: Act, moderator: Player) -> None:
    """Its cases go back into the queue."""
    act = Act.objects.select_for_update(no_key=True).get(pk=act.pk)
    _check_reach(act, moderator)
    if act.undone_at:
        return
    act.undone_at, act.undone_by = clock.now(), moderator
    act.save(update_fields=["undone_at", "undone_by"])
    if act.kind == Kind.DISMISS:
        for reason in Reason.objects.filter(case__closed_by=act, kind=Reason.Kind.PACE):
            Game.objects.filter(pk=reason.flagged_id).update(suspicion=reason.text)
    elif act.club:
        rename_club(act.club, act.before["name"])
    elif act.tournament:
        relabel(act.tournament, **act.before)
    else:
        _restore_player(act)
    act.cases.update(closed_by=None)


def _restore_player(act: Act) -> None:
    player, before = act.player, act.before
    assert player
    match act.kind:
        case Kind.VOID if act.game and not (before["voided"] or player.cheated):
            set_voided(act.game, False)
        case Kind.REFUND:
            set_standing(player, is_active=before["is_active"], cheated=False)
            _sweep(act)
        case Kind.BAN if before["is_active"] and not player.cheated:
            unban(player)
        case Kind.RESET_HANDLE:
            _give_handle(player, before["username"])
        case Kind.RESET_DISPLAY_NAME:
            set_display_name(player, before["display_name"], by_operator=True)


def lift_ban(player: Player, moderator: Player) -> None:
    """With any refund that went with it."""
    for act in Act.objects.filter(player=player, kind__in=_BANS, undone_at=None).order_by("-pk"):
        undo(act, moderator)
    unban(player)


def _sweep(act: Act) -> None:
    """The first slice follows at once, which is all that a new account needs. The worker does the rest."""
    start_sweep(act)
    transaction.on_commit(lambda: sweep_a_slice(act.pk), robust=True)


def _check_reach(act: Act, moderator: Player) -> None:
    if act.player == moderator and (act.kind in _BANS or not moderator.is_superuser):
        raise Problem("own_case", "Leave what concerns yourself to another moderator.", status=403)
    if act.player and act.player.is_staff and not moderator.is_superuser:
        raise Problem("own_case", "Only a superuser can act on staff.", status=403)
