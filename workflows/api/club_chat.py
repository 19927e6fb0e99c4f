"""A club's webhook, for its admins."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.credentials.authentication import require_player
from accounts.models import Player
from clubs.actions import chat
from clubs.models import Role
from clubs.queries import membership_in
from infra import lanes
from infra.api.views import operation, validated
from notifications.api.serializers import WebhookSerializer
from notifications.queries import seen_webhook
from notifications.schemas import SeenWebhook


def _admin(request: Request, club_id: str) -> Player:
    membership_in(club_id, request.user.pk, at_least=Role.ADMIN)
    return require_player(request)


@lanes.WEBHOOKS.holds
class ClubWebhook(APIView):
    @operation("Read your club's webhook, and how its last delivery went", SeenWebhook)
    def get(self, request: Request, club_id: str) -> Response:
        _admin(request, club_id)
        return Response(seen_webhook(club_id))

    @operation("Make your club post to a chat", SeenWebhook, request=WebhookSerializer)
    def put(self, request: Request, club_id: str) -> Response:
        chat.connect_chat(club_id, _admin(request, club_id), **validated(WebhookSerializer, request.data))
        return Response(seen_webhook(club_id))

    @operation("Stop your club's posts, and forget the address", None, status=204)
    def delete(self, request: Request, club_id: str) -> Response:
        chat.disconnect_chat(club_id, require_player(request))
        return Response(status=204)


class WebhookTest(APIView):
    @operation("Queue a test message, which goes out within seconds", SeenWebhook)
    def post(self, request: Request, club_id: str) -> Response:
        chat.send_test(club_id, require_player(request))
        return Response(seen_webhook(club_id))
