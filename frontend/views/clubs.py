"""A player's clubs, an invitation, and a club's own pages and files."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import msgspec
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.credentials.authentication import optional_player
from clubs.actions.joining import club_with_code
from clubs.models import Membership, Role
from clubs.queries import (
    applicants_to,
    barred_from,
    calendar_of,
    membership_in,
    memberships_of,
    present_season,
    roster_of,
)
from daily import days
from daily.queries import had_challenge
from duels.actions.endings import advance_duels_of
from frontend import season_forms
from frontend.sharing import share_of
from frontend.views import live_page
from games import results
from games.engine import MODES
from games.queries import mode_named
from infra import clock, lanes
from infra.api.paging import page_number
from infra.api.views import validated
from infra.pages import PAGE_SIZE
from infra.rate_limits import client_address
from infra.spreadsheets import spreadsheet
from leaderboards.api.serializers import MembersPageSerializer
from leaderboards.clubs import files
from leaderboards.clubs.actions import recount_if_asked
from leaderboards.clubs.queries import seasons
from leaderboards.clubs.queries.days import day_page
from leaderboards.clubs.queries.members import member_named, members_page
from leaderboards.clubs.queries.today import TodayView
from leaderboards.clubs.results import modes_in
from leaderboards.clubs.schemas import ClubToday
from leaderboards.rivalries.queries import rivalry_of
from notifications.models import Webhook
from notifications.queries import seen_webhook

View = Callable[..., HttpResponse]

_CHAMPIONS_SHOWN = 24


def _for(role: Role) -> Callable[[View], View]:
    """Turns away anyone below that role, and gives the view their membership in place of the club's id."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: HttpRequest, club_id: str, **route: Any) -> HttpResponse:
            own = membership_in(club_id, request.user.pk, at_least=role)
            recount_if_asked([club_id])
            return view(request, own, **route)

        return live_page(checked)

    return decorate


def _page(request: HttpRequest, own: Membership, name: str, **context: object) -> HttpResponse:
    shared = {"club": own.club, "membership": own, "tab": name, "modes": MODES.values()}
    return render(request, f"clubs/{name}.html", shared | context)


@live_page
def index(request: HttpRequest) -> HttpResponse:
    player = optional_player(request)
    context = {
        "memberships": memberships_of(player) if player else [],
        "applications": player.club_applications.select_related("club") if player else [],
        "modes": MODES.values(),
        **season_forms.for_founding(),
    }
    return render(request, "clubs/index.html", context)


@live_page
def invitation(request: HttpRequest, club_code: str) -> HttpResponse:
    """Shows an invitation. Opening it does not join the club, as chat programs open links to preview them."""
    club, player_id = club_with_code(club_code, client_address(request)), request.user.pk
    if club.memberships.current().filter(player=player_id).exists():
        return redirect(club)
    context = {
        "club": club,
        "members": club.memberships.present().count(),
        "waiting": club.needs_approval and club.applications.filter(player=player_id).exists(),
        "barred": club.bars.filter(player=player_id).exists(),
    }
    return render(request, "clubs/invitation.html", context)


@_for(Role.MEMBER)
def today(request: HttpRequest, own: Membership) -> HttpResponse:
    view = TodayView(own.club)
    seen = view.seen_by(own.player_id, ClubToday)
    return _page(
        request,
        own,
        "today",
        seen=seen,
        state=msgspec.to_builtins(seen),
        chat_failed=own.is_admin and seen_webhook(own.club_id).failure,
        past=seasons.champions_of(own.club_id, most=3, roster=view.roster),
    )


@_for(Role.MEMBER)
def day(request: HttpRequest, own: Membership, day: str, mode: str) -> HttpResponse:
    shown, mode = days.parse_day(day), mode_named(mode)
    before = shown - days.DAY
    return _page(
        request,
        own,
        "day",
        day=shown,
        mode=mode,
        page=day_page(own.club_id, shown, mode, own.player_id, number=page_number(request)),
        counts=calendar_of(own.club_id).on(shown).counts(shown, mode),
        earlier=before if before >= own.club.founded_on and had_challenge(before) else None,
        later=shown + days.DAY if shown < clock.today() else None,
    )


@_for(Role.MEMBER)
def season(request: HttpRequest, own: Membership, month: str = "current") -> HttpResponse:
    calendar = calendar_of(own.club_id)
    shown = seasons.season_named(own.club, calendar, month)
    roster, following = roster_of(own.club_id, shown), calendar.after(shown)
    is_present = following.since > clock.today()
    is_changing = is_present and following != shown.repeated_on(following.since)
    return _page(
        request,
        own,
        "season",
        rules=seasons.seen_season(shown),
        page=seasons.season_page(
            own.club_id, shown, own.player_id, number=page_number(request), roster=roster
        ),
        scoring=results,
        over=seasons.is_over(shown),
        earlier=calendar.before(shown) if shown.since > own.club.founded_on else None,
        later=None if is_present else following,
        planned=seasons.seen_season(following) if is_changing else None,
        past=seasons.champions_of(own.club_id, most=_CHAMPIONS_SHOWN, roster=roster),
    )


@_for(Role.MEMBER)
def members(request: HttpRequest, own: Membership) -> HttpResponse:
    asked = validated(MembersPageSerializer, request.GET)
    mode = asked.get("mode") or modes_in(present_season(own.club_id))[0]
    listed, count = members_page(own.club_id, mode, own.player_id, number=asked["page"])
    pager = {"number": asked["page"], "pages": -(-count // PAGE_SIZE), "size": count}
    return _page(request, own, "members", mode=mode, members=listed, page=pager)


@_for(Role.MEMBER)
def member(request: HttpRequest, own: Membership, name: str) -> HttpResponse:
    player, named = member_named(own.club_id, name)
    other = membership_in(own.club_id, player.pk)
    advance_duels_of(own.player)
    ratings = {each.mode: each for each in other.player.ratings.filter(races__gt=0)}
    return _page(
        request,
        own,
        "member",
        record=named,
        rivalry=rivalry_of(own.player, player),
        other=other,
        ratings=[ratings[mode] for mode in MODES if mode in ratings],
        removable=other != own and (own.is_owner or (own.is_admin and not other.is_admin)),
    )


@_for(Role.MEMBER)
def invite(request: HttpRequest, own: Membership) -> HttpResponse:
    return _page(request, own, "invite", share=share_of(own.club.invitation_url, request))


@_for(Role.ADMIN)
def manage(request: HttpRequest, own: Membership) -> HttpResponse:
    applicants, barred = applicants_to(own.club), barred_from(own.club)
    return _page(
        request,
        own,
        "manage",
        **season_forms.for_changing(calendar_of(own.club_id)),
        applicants=applicants[:PAGE_SIZE],
        webhook=msgspec.to_builtins(seen_webhook(own.club_id)),
        chat_formats=Webhook.Format.choices,
        more_applicants=len(applicants[PAGE_SIZE:]),
        barred=Paginator(barred, PAGE_SIZE).get_page(request.GET.get("page")),
    )


@lanes.EXPORTS.holds
@_for(Role.ADMIN)
def day_file(request: HttpRequest, own: Membership, day: str, mode: str, file_format: str) -> HttpResponse:
    shown, mode = days.parse_day(day), mode_named(mode)
    return spreadsheet(f"club-{shown}-{mode}", file_format, files.day_rows(own.club, shown, mode))


@lanes.EXPORTS.holds
@_for(Role.ADMIN)
def season_file(request: HttpRequest, own: Membership, month: str, file_format: str) -> HttpResponse:
    shown = seasons.season_named(own.club, calendar_of(own.club_id), month)
    return spreadsheet(f"club-season-{shown.name}", file_format, files.season_rows(own.club, shown))


@lanes.EXPORTS.holds
@_for(Role.ADMIN)
def members_file(request: HttpRequest, own: Membership, file_format: str) -> HttpResponse:
    return spreadsheet("club-members", file_format, files.member_rows(own.club))
