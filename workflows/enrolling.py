"""Turns an operator's list of names into members of a club, each with a login link."""

import re
from collections import defaultdict

from django.db import transaction
from django.db.models import QuerySet

from accounts.confusables import caseless
from accounts.login_links import create_link
from accounts.models import LoginLink, Player
from accounts.names import clean_supplied_name, labelled
from clubs.actions.joining import add_member
from clubs.actions.locks import lock_club
from clubs.models import Club
from infra.problems import Problem

MOST_NAMES = 200
_MOST_FAULTS_TOLD = 10
_LIST_MARKS = re.compile(r"^(\d{1,3}[.)]|[-*•–·])\s+|[,;\s]+$")
_BLANK = re.compile(r"[\s\u200b-\u200f\u2060\ufeff]*")


def read_names(text: str) -> list[str]:
    """One to a line, without the numbers, bullets and commas that come with a pasted list."""
    lines = [_LIST_MARKS.sub("", " ".join(line.split())) for line in text.splitlines()]
    numbered = [(number, line) for number, line in enumerate(lines, 1) if not _BLANK.fullmatch(line)]
    if not 1 <= len(numbered) <= MOST_NAMES:
        raise Problem("bad_name", f"A list has 1 to {MOST_NAMES} names, and this has {len(numbered)}.")
    names, faults = [], []
    for number, line in numbered:
        try:
            names.append(clean_supplied_name(line))
        except Problem as problem:
            faults.append(f"Line {number}: {problem.message}")
    if faults:
        raise Problem("bad_name", " ".join(faults[:_MOST_FAULTS_TOLD]))
    return names


@transaction.atomic
def enrol(club: Club, names: list[str]) -> list[LoginLink]:
    """A link for each name, in order. A name that is listed twice is two people.

    Those whom an earlier list put in the club keep their accounts, so a list can grow and be pasted again.
    """
    # Out of the usual order, but nobody else can hold or want the rows of players who are made here.
    club = lock_club(club.pk)
    enrolled = defaultdict(list)
    for link in links_in(club).select_related("player").order_by("-pk"):
        enrolled[caseless(link.name)].append(link)
    links = []
    for name in names:
        namesakes = enrolled[caseless(name)]
        links.append(namesakes.pop() if namesakes else _add_newcomer(club, name))
    return links


def links_in(club: Club) -> QuerySet[LoginLink]:
    return LoginLink.objects.filter(player__in=club.memberships.current().values("player"))


def _add_newcomer(club: Club, name: str) -> LoginLink:
    player = _create_account(name)
    add_member(club, player)
    return create_link(player, name)


def _create_account(name: str) -> Player:
    """They did not choose to be here, so the public sees a random handle, and no profile."""
    return Player.objects.create_user(labelled("Player"), None, supplied_name=name, profile_private=True)
