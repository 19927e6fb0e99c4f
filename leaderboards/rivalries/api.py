from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.credentials.authentication import require_player
from duels.actions.endings import advance_duels_of
from infra.api.views import operation
from leaderboards.rivalries.queries import find_rival, rivalry_of
from leaderboards.rivalries.schemas import Rivalry


class OneRivalry(APIView):
    @operation("Read your record against a player, in duels, races and dailies", Rivalry)
    def get(self, request: Request, name: str) -> Response:
        viewer = require_player(request)
        advance_duels_of(viewer)
        return Response(rivalry_of(viewer, find_rival(name, viewer)))
