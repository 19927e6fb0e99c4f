"""Changes to a club that reach its seasons, its rooms or its tournaments."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from django.db import transaction

from accounts.models import Player
from clubs.actions import managing, seasons
from clubs.actions.leaving import dissolve, end_membership, transfer_ownership
from clubs.models import Club, Role
from leaderboards.clubs.actions import ask_to_add_up, delete_tables
from races.actions.clubs import close_lobbies, leave_club_lobbies
from tournaments.actions.clubs import cancel_club_tournaments, leave_club_tournaments
from workflows.players import lock_players


@transaction.atomic
def edit_club(club_id: str, admin: Player, modes: Iterable[str] = (), **settings: Any) -> None:
    """Changes a club's settings. Any `modes` apply to the present season too."""
    club = managing.edit(club_id, admin, **settings)
    if modes:
        ask_to_add_up(club_id, seasons.change_modes(club, list(modes)))


@transaction.atomic
def change_season(club_id: str, admin: Player, *, present: bool = False, **rules: Any) -> None:
    club = managing.lock_as(Role.ADMIN, club_id, admin).club
    season = seasons.change_season(club, rules, present=present)
    if present:
        ask_to_add_up(club_id, season)


@transaction.atomic
def leave_club(club_id: str, player: Player) -> None:
    lock_players(player, also=[Club.objects.filter(pk=club_id)])
    managing.leave(club_id, player)
    _leave_competitions(club_id, player)


@transaction.atomic
def remove_member(club_id: str, admin: Player, player: Player, *, bar: bool = False) -> None:
    lock_players(player, also=[Club.objects.filter(pk=club_id)])
    managing.remove(club_id, admin, player, bar=bar)
    _leave_competitions(club_id, player)


def _leave_competitions(club_id: str, player: Player) -> None:
    """Leaves the club's lobbies and tournaments. A race goes on, so no admin can force a rated loss."""
    leave_club_lobbies(club_id, player)
    leave_club_tournaments(club_id, player)


@transaction.atomic
def delete_club(club_id: str, owner: Player | None) -> None:
    """Deletes a club, as its owner. Pass None for the owner when the operator does it."""
    _erase(managing.lock_as(Role.OWNER, club_id, owner).club if owner else Club.objects.lock(club_id))


def leave_every_club(player: Player) -> None:
    """Takes a locked player out of all clubs. One that they own gets a new owner, or is deleted if empty."""
    for stay in player.memberships.current().select_related("club"):
        owned = stay.is_owner
        end_membership(stay)
        if owned and not transfer_ownership(stay.club):
            _erase(stay.club)


def _erase(club: Club) -> None:
    dissolve(club)
    delete_tables(club)
    # After the commit, because races and tournaments must be locked before a club, never after it.
    transaction.on_commit(partial(close_lobbies, club.pk))
    transaction.on_commit(partial(cancel_club_tournaments, club.pk))
