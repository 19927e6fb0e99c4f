from django.contrib.auth import login
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import create_guest
from accounts.tokens import issue_token
from infra.rate_limits import client_of


class Guests(APIView):
    permission_classes = [AllowAny]

    def post(self, request: Request) -> Response:
        guest = create_guest(client_of(request))
        if "X-CSRFToken" in request.headers and not request.user.is_authenticated:
            SessionAuthentication().enforce_csrf(request)
            login(request._request, guest, "django.contrib.auth.backends.ModelBackend")
        return Response({"token": issue_token(guest, "First token"), "name": guest.username}, status=201)
