"""Gives the pupils on an approved list their accounts and login links, and puts them in a club."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from accounts.confusables import caseless
from accounts.login_links import create_link
from accounts.models import LoginLink, Player
from accounts.names import labelled
from clubs.actions.joining import add_member, found_club
from clubs.actions.locks import lock_club
from clubs.models import Club, Enrolment, Role
from infra.problems import Problem
from workflows.class_sheets.matching import LEAVE_OUT, Choice, Proposal, propose
from workflows.clubs import leave_club
from workflows.locks import lock_players
from workflows.naming import set_supplied_name


def existing_club(teacher: Player, club: Club | str) -> Club | None:
    """Gives the club, or the teacher's own club of that name, so that a repeat founds no second one."""
    if isinstance(club, Club):
        return club
    owned = teacher.memberships.current().filter(role=Role.OWNER).select_related("club")
    return next((each.club for each in owned if caseless(each.club.name) == caseless(club)), None)


@transaction.atomic
def enrol(
    teacher: Player, destination: Club | str, proposals: list[Proposal], choices: Sequence[Choice]
) -> tuple[Club, list[LoginLink]]:
    """Carries out the teacher's choice for each proposal. Gives the club, and the links in order."""
    known = [choice for choice in choices if isinstance(choice, LoginLink)]
    if len(set(known)) < len(known):
        raise Problem("malformed", "One account is chosen for two names. Each pupil needs their own.")
    club = _lock(teacher, destination, known)
    if propose(club, [each.name for each in proposals]) != proposals:
        # As when a double click sends the form twice.
        raise Problem("outdated", "These accounts have just changed. Check the names once more.", status=409)
    club = club or found_club(teacher, str(destination)).club
    links = []
    for proposal, choice in zip(proposals, choices, strict=True):
        if isinstance(choice, LoginLink):
            _respell(choice, proposal.name)
            links.append(choice)
        elif choice != LEAVE_OUT:
            links.append(_create_account(proposal.name))
    for link in links:
        _add(club, link)
    return club, links


@transaction.atomic
def move_pupils(teacher: Player, destination: Club | str, links: list[LoginLink], *, leave: bool) -> Club:
    """Puts accounts in another club. With `leave`, they leave the clubs that earlier lists put them in."""
    club = _lock(teacher, destination, links) or found_club(teacher, str(destination)).club
    for link in links:
        if leave:
            earlier = link.enrolments.exclude(club=club).values("club")
            memberships = link.player.memberships.current().filter(club__in=earlier).exclude(role=Role.OWNER)
            for club_id in memberships.values_list("club", flat=True):
                leave_club(club_id, link.player)
        _add(club, link)
    return club


def links_in(club: Club) -> QuerySet[LoginLink]:
    return LoginLink.objects.filter(player__in=club.memberships.current().values("player"))


def _lock(teacher: Player, destination: Club | str, links: list[LoginLink]) -> Club | None:
    """Locks the players, and then the club if it exists already."""
    lock_players(teacher, *(link.player for link in links))
    club = existing_club(teacher, destination)
    return lock_club(club.pk) if club else None


def _add(club: Club, link: LoginLink) -> None:
    add_member(club, link.player)
    Enrolment.objects.get_or_create(club=club, link=link)


def _create_account(name: str) -> LoginLink:
    """They did not choose to be here, so the public sees a random handle, and no profile."""
    player = Player.objects.create_user(labelled("Player"), None, supplied_name=name, profile_private=True)
    return create_link(player, name)


def _respell(link: LoginLink, name: str) -> None:
    """Takes over a new spelling. The same spelling as last time does not undo a correction by staff."""
    if name != link.name:
        link.name = name
        link.save(update_fields=["name"])
        set_supplied_name(link.player, name)
