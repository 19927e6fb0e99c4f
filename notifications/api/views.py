from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.credentials.authentication import require_player
from infra.api.paging import NewestFirst
from infra.api.views import operation, validated
from notifications.api.serializers import ReadNotificationsSerializer
from notifications.inbox import mark_read
from notifications.models import Notification
from notifications.queries import seen_notifications
from notifications.schemas import NotificationList


class Notifications(APIView):
    @operation("List your inbox, newest first", NotificationList, parameters=[OpenApiParameter("cursor")])
    def get(self, request: Request) -> Response:
        player, pages = require_player(request), NewestFirst()
        notes = pages.paginate_queryset(Notification.objects.of(player), request) or []
        return Response(NotificationList(seen_notifications(notes, player), pages.get_next_link()))


class Read(APIView):
    @operation("Mark items of your inbox as read", None, status=204, request=ReadNotificationsSerializer)
    def post(self, request: Request) -> Response:
        mark_read(require_player(request), **validated(ReadNotificationsSerializer, request.data))
        return Response(status=204)
