"""Founds a club, and lets players join one. Joining twice changes nothing."""

from collections import Counter
from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.entry.access import refuse_bots
from accounts.models import Player
from clubs import news
from clubs.actions.recounts import ask_for_recount
from clubs.actions.seasons import set_first_season
from clubs.models import (
    CODE_LENGTH,
    LONGEST_NAME,
    MOST_CLUBS,
    MOST_MEMBERS,
    TOPIC,
    Application,
    Club,
    Membership,
    Role,
)
from infra import clock
from infra.ids import code_in, new_code
from infra.locks import lock
from infra.pasted_links import shared_path_in
from infra.problems import Problem, limit_reached
from infra.rate_limits import RateLimit
from infra.realtime.notify import notify
from infra.titles import clean_title

NEW_CLUBS = RateLimit(gettext_noop("new clubs"), "30/day")
CODE_TRIES = RateLimit(gettext_noop("club codes from your address"), "2000/minute")
"""Enough for a school of 300 behind one address. Joining by a typed code takes up to four."""


@transaction.atomic
def found_club(owner: Player, name: str, *, needs_approval: bool = False, **rules: Any) -> Membership:
    club = Club(name=clean_title(name, LONGEST_NAME), needs_approval=needs_approval)
    Player.objects.lock(owner.pk)
    _check_may_join(club, owner)
    NEW_CLUBS.spend(owner.pk)
    save_with_new_code(club)
    set_first_season(club, **rules)
    ask_for_recount(club.pk, [owner.pk], clock.today())
    return club.memberships.create(player=owner, role=Role.OWNER, joined_on=clock.today())


def save_with_new_code(club: Club) -> None:
    while True:
        club.code = new_code(CODE_LENGTH)
        with suppress(IntegrityError), transaction.atomic():
            return club.save()


def club_with_code(text: str, client: str) -> Club:
    CODE_TRIES.spend(client)
    # A link that was pasted whole ends in the code.
    typed = (shared_path_in(text) or text).rstrip("/").rpartition("/")[2]
    club = Club.objects.existing().filter(code=code_in(typed)).first()
    if club is None:
        raise _unknown_code()
    return club


@transaction.atomic
def join(invited_to: Club, player: Player) -> Membership | None:
    """Lets in a player who has the club's code. Returns None if they must wait for approval."""
    Player.objects.lock(player.pk)
    club = Club.objects.lock(invited_to.pk)
    if club.code != invited_to.code:
        raise _unknown_code()
    if club.bars.filter(player=player).exists():
        raise Problem("barred", _("An admin has barred you from this club."), status=403)
    if not club.needs_approval or club.memberships.current().filter(player=player).exists():
        admit(club, player)
        return club.memberships.current().get(player=player)
    _check_may_join(club, player)
    if club.applications.exclude(player=player).count() >= MOST_MEMBERS:
        raise limit_reached("club_full", _("%(limit)s people are waiting to join this club."), MOST_MEMBERS)
    if club.applications.get_or_create(player=player)[1]:
        admins = club.memberships.present().exclude(role=Role.MEMBER)
        news.requested.send_again(admins.values_list("player", flat=True), club.pk)
    notify(TOPIC, club.pk)
    return None


@transaction.atomic
def add_members(club: Club, *players: Player) -> None:
    """Adds players for the operator. This needs no code and no approval, and lifts a ban from the club."""
    lock(Player.objects.filter(pk__in=[player.pk for player in players]))
    club = Club.objects.lock(club.pk)
    club.bars.filter(player__in=players).delete()
    admit(club, *players)


def admit(club: Club, *players: Player) -> None:
    """Makes players members, unless they are already. The caller has locked the club and the players.

    Without the players' locks, the club's boards could miss a result that is stored at this moment.
    """
    members = set(club.memberships.current().values_list("player", flat=True))
    if not (new := [player for player in players if player.pk not in members]):
        return
    _check_may_join(club, *new)
    if len(members) + len(new) > MOST_MEMBERS:
        raise limit_reached("club_full", _("This club is full: it has %(limit)s members."), MOST_MEMBERS)
    club.applications.filter(player__in=new).delete()
    today = clock.today()
    ask_for_recount(club.pk, [player.pk for player in new], today)
    Membership.objects.bulk_create(Membership(club=club, player=player, joined_on=today) for player in new)


def _check_may_join(club: Club, *players: Player) -> None:
    for player in players:
        refuse_bots(player, _("Clubs are for people, so a bot cannot be in one."))
    clubs: Counter[int] = Counter()
    for rows in (Membership.objects.current(), Application.objects.exclude(club=club.pk)):
        clubs.update(rows.filter(player__in=players).values_list("player", flat=True))
    if max(clubs.values(), default=0) >= MOST_CLUBS:
        raise limit_reached("too_many_clubs", _("One player can be in at most %(limit)s clubs."), MOST_CLUBS)


def _unknown_code() -> Problem:
    message = _("No club has that code. It may have been replaced, so ask a member for the new one.")
    return Problem("not_found", message, status=404)
