from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.credentials.authentication import optional_player
from daily.api.views import MODE
from games.queries import mode_named, own_game
from infra import lanes
from infra.api.views import PublicView, operation
from profiles.milestones import Milestones, milestones_of
from profiles.queries import Profile, find_player, profile_of
from profiles.trends import Trends, trends_of


@lanes.CHARTS.holds
class PlayerProfile(PublicView):
    @operation(
        "Read a player's statistics",
        Profile,
        description="A private profile, or a guest's, answers 403 to everyone but its owner.",
    )
    def get(self, request: Request, name: str) -> Response:
        viewer = optional_player(request)
        return Response(profile_of(find_player(name, viewer), viewer))


@lanes.CHARTS.holds
class PlayerTrends(PublicView):
    @operation("Read how a player's latest games in one mode have gone", Trends, parameters=[MODE])
    def get(self, request: Request, name: str, mode: str) -> Response:
        viewer = optional_player(request)
        return Response(trends_of(find_player(name, viewer), mode_named(mode), viewer))


class GameMilestones(APIView):
    @operation("Read whether one's win was a first, a best or part of a streak", Milestones)
    def get(self, request: Request, game_id: str) -> Response:
        return Response(milestones_of(own_game(game_id, request.user.pk)))
