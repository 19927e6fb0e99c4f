from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from notifications.models import Subscription


class SubscriptionFollowsLogin(MiddlewareMixin):
    """Ends a browser's push subscription at a logout, and keeps it when its session only gets a new key.

    That happens on signing up, logging in and changing a password. List this before `SessionMiddleware`.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        name = settings.SESSION_COOKIE_NAME
        old, new = request.COOKIES.get(name), response.cookies.get(name)
        if old and new is not None and new.value != old and old.isalnum():
            subscription = Subscription.objects.filter(session_key=old)
            if new.value:
                subscription.update(session_key=new.value)
            else:
                subscription.delete()
        return response
