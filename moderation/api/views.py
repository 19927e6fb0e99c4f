import msgspec
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.credentials.authentication import require_player
from infra.api.views import operation, validated
from infra.rate_limits import client_address
from moderation.actions.cases import report
from moderation.actions.messages import mark_read
from moderation.api.serializers import ReadSerializer, ReportSerializer
from moderation.queries.messages import SeenMessage, messages_for
from moderation.queries.subjects import subject_of


class MessageList(msgspec.Struct):
    results: list[SeenMessage]
    next: None = None


class Reports(APIView):
    @operation("Report a result, a name, a club or a tournament", None, status=204, request=ReportSerializer)
    def post(self, request: Request) -> Response:
        body, reporter = validated(ReportSerializer, request.data), require_player(request)
        subject = subject_of(reporter, body["about"], body)
        report(reporter, body["about"], subject, body["text"], client_address(request))
        return Response(status=204)


class Messages(APIView):
    @operation("List your oldest unread messages from the moderators", MessageList)
    def get(self, request: Request) -> Response:
        return Response(MessageList(messages_for(require_player(request))))


class Read(APIView):
    @operation("Mark messages as read", None, status=204, request=ReadSerializer)
    def post(self, request: Request) -> Response:
        mark_read(require_player(request), **validated(ReadSerializer, request.data))
        return Response(status=204)
