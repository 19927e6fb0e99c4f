from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.credentials.authentication import require_player
from infra.api.paging import NewestFirst
from infra.api.views import operation, validated
from infra.problems import Problem
from notifications import push
from notifications.api.serializers import (
    PushChoicesSerializer,
    ReadNotificationsSerializer,
    SubscriptionSerializer,
)
from notifications.inbox import mark_read
from notifications.models import Notification
from notifications.queries import seen_notifications, subscription_of
from notifications.schemas import NotificationList, PushSettings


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


class Push(APIView):
    @operation("Read this browser's push subscription, and the site's key", PushSettings)
    def get(self, request: Request) -> Response:
        key, own = push.site_key().public, subscription_of(request, require_player(request)).first()
        if own is None:
            return Response(PushSettings(key))
        return Response(PushSettings(key, own.url, own.topics, own.reminder_hour, own.time_zone))

    @operation("Subscribe this browser, until it logs out", PushSettings, request=SubscriptionSerializer)
    def put(self, request: Request) -> Response:
        if request.auth or not request.session.session_key:
            raise Problem("browsers_only", _("Only a browser that is logged in can take pushes."), status=403)
        body = validated(SubscriptionSerializer, request.data)
        push.subscribe(require_player(request), request.session.session_key, **body)
        return self.get(request)

    @operation("Choose what is pushed to this browser", PushSettings, request=PushChoicesSerializer)
    def patch(self, request: Request) -> Response:
        choices = validated(PushChoicesSerializer, request.data, partial=True)
        if (own := subscription_of(request, require_player(request)).first()) is None:
            raise Problem("not_found", _("Notifications are off in this browser."), status=404)
        push.choose(own, **choices)
        return self.get(request)

    @operation("End this browser's push subscription", None, status=204)
    def delete(self, request: Request) -> Response:
        subscription_of(request, require_player(request)).delete()
        return Response(status=204)
