"""Founding, joining and running a club. Its tables are in `leaderboards.clubs.api`."""

from operator import attrgetter

from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.credentials.authentication import require_account, require_player
from accounts.models import Player
from clubs.actions import joining, managing
from clubs.models import Club, Membership, Role
from clubs.queries import applicants_to, barred_from, calendar_of, membership_in, memberships_of, player_named
from clubs.schemas import ClubList, Outsider, OutsiderList, SeenClub
from infra import clock
from infra.addresses import absolute_url
from infra.api.views import PublicView, operation, validated
from infra.rate_limits import client_address
from leaderboards.clubs.queries.seasons import seen_season
from leaderboards.clubs.results import modes_in
from workflows import clubs
from workflows.api import club_serializers as bodies
from workflows.naming import set_display_name


def _seen(request: Request, membership: Membership) -> SeenClub:
    club, calendar = membership.club, calendar_of(membership.club_id)
    season = calendar.on(clock.today())
    return SeenClub(
        id=club.pk,
        name=club.name,
        needs_approval=club.needs_approval,
        role=membership.role,
        code=club.code,
        invitation_url=absolute_url(club.invitation_url, request),
        members=club.memberships.present().count(),
        modes=modes_in(season),
        notice=club.notice,
        season=seen_season(season),
        next_season=seen_season(calendar.after(season)),
    )


def _awaited(club: Club) -> SeenClub:
    return SeenClub(club.pk, club.name, club.needs_approval)


def _club(request: Request, club_id: str) -> Response:
    return Response(_seen(request, membership_in(club_id, request.user.pk)))


def _require_role(role: Role, request: Request, club_id: str) -> Club:
    """Refuses anyone below that role. Call it before reading the body, so that they always get 403."""
    return membership_in(club_id, request.user.pk, at_least=role).club


def _outsiders(request: Request, players: list[Player]) -> Response:
    """Lists people who are not in the club, so only staff see a name that was supplied for them."""
    name_of = attrgetter("private_name" if require_player(request).is_staff else "public_name")
    return Response(OutsiderList([Outsider(each.username, name_of(each), each.kind) for each in players]))


class Clubs(APIView):
    @operation("List your clubs, and then those that you wait to join", ClubList)
    def get(self, request: Request) -> Response:
        player = require_player(request)
        joined = [_seen(request, each) for each in memberships_of(player)]
        awaited = [_awaited(each.club) for each in player.club_applications.select_related("club")]
        return Response(ClubList(joined + awaited))

    @operation("Found a club", SeenClub, status=201, request=bodies.ClubSerializer)
    def post(self, request: Request) -> Response:
        founded = joining.found_club(
            require_account(request), **validated(bodies.ClubSerializer, request.data)
        )
        return Response(_seen(request, founded), status=201)


class Join(APIView):
    @operation("Join a club by its code, or ask to", SeenClub, request=bodies.ClubCodeSerializer)
    def post(self, request: Request) -> Response:
        """In the answer, `role` is null while you wait for an admin's approval."""
        asked = validated(bodies.ClubCodeSerializer, request.data)
        club = joining.club_with_code(asked["code"], client_address(request))
        if name := asked.get("display_name"):
            set_display_name(require_player(request), name)
        membership = joining.join(club, require_player(request))
        return Response(_seen(request, membership) if membership else _awaited(club))


class OneClub(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @operation("Read a club", SeenClub)
    def get(self, request: Request, club_id: str) -> Response:
        return _club(request, club_id)

    @operation("Change a club's settings, as an admin", SeenClub, request=bodies.ClubChangeSerializer)
    def patch(self, request: Request, club_id: str) -> Response:
        _require_role(Role.ADMIN, request, club_id)
        body = validated(bodies.ClubChangeSerializer, request.data, partial=True)
        clubs.edit_club(club_id, require_player(request), **body)
        return _club(request, club_id)

    @operation("Delete a club, as its owner", None, status=204)
    def delete(self, request: Request, club_id: str) -> Response:
        clubs.delete_club(_require_role(Role.OWNER, request, club_id).pk, require_player(request))
        return Response(status=204)


class Rules(APIView):
    @operation(
        "Change the rules of a club's seasons, as an admin", SeenClub, request=bodies.SeasonChangeSerializer
    )
    def post(self, request: Request, club_id: str) -> Response:
        """A rule that you leave out stays as it is. Changing the present season drops any planned change."""
        _require_role(Role.ADMIN, request, club_id)
        body = validated(bodies.SeasonChangeSerializer, request.data)
        clubs.change_season(club_id, require_player(request), **body)
        return _club(request, club_id)


class Leave(APIView):
    @operation("Leave a club, or stop waiting to join it", None, status=204)
    def post(self, request: Request, club_id: str) -> Response:
        clubs.leave_club(club_id, require_player(request))
        return Response(status=204)


class Code(APIView):
    @operation("Replace a club's code and invitation link, as an admin", SeenClub)
    def post(self, request: Request, club_id: str) -> Response:
        managing.replace_code(_require_role(Role.ADMIN, request, club_id).pk, require_player(request))
        return _club(request, club_id)


class Applications(PublicView):
    @operation("List those who wait to join, as an admin", OutsiderList)
    def get(self, request: Request, club_id: str) -> Response:
        return _outsiders(request, applicants_to(_require_role(Role.ADMIN, request, club_id)))


class Approve(APIView):
    @operation(
        "Let an applicant in, or turn them down, as an admin", SeenClub, request=bodies.ApprovalSerializer
    )
    def post(self, request: Request, club_id: str) -> Response:
        _require_role(Role.ADMIN, request, club_id)
        asked = validated(bodies.ApprovalSerializer, request.data)
        managing.answer_application(
            club_id, require_player(request), player_named(asked["player"]), approved=asked["approved"]
        )
        return _club(request, club_id)


class Remove(APIView):
    @operation(
        "Remove a member, and perhaps bar them, as an admin", SeenClub, request=bodies.MemberRemovalSerializer
    )
    def post(self, request: Request, club_id: str) -> Response:
        _require_role(Role.ADMIN, request, club_id)
        asked = validated(bodies.MemberRemovalSerializer, request.data)
        clubs.remove_member(club_id, require_player(request), player_named(asked["player"]), bar=asked["bar"])
        return _club(request, club_id)


class Bars(PublicView):
    @operation("List those who are barred, as an admin", OutsiderList)
    def get(self, request: Request, club_id: str) -> Response:
        return _outsiders(request, barred_from(_require_role(Role.ADMIN, request, club_id)))


class Unbar(APIView):
    @operation("Let a barred player join again, as an admin", SeenClub, request=bodies.MemberSerializer)
    def post(self, request: Request, club_id: str) -> Response:
        _require_role(Role.ADMIN, request, club_id)
        name = validated(bodies.MemberSerializer, request.data)["player"]
        managing.unbar(club_id, require_player(request), player_named(name))
        return _club(request, club_id)


class Roles(APIView):
    @operation("Give a member a role, as the owner", SeenClub, request=bodies.RoleSerializer)
    def post(self, request: Request, club_id: str) -> Response:
        _require_role(Role.OWNER, request, club_id)
        asked = validated(bodies.RoleSerializer, request.data)
        managing.set_role(club_id, require_player(request), player_named(asked["player"]), asked["role"])
        return _club(request, club_id)
