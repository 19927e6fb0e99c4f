"""Notices a proxy that is set up wrong, and says so on the page and in the log."""

import ipaddress

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from infra.proxy_mistakes import Mistake, explain_origin, report_mistake

_SUB_PATH_HEADERS = ("HTTP_X_FORWARDED_PREFIX", "HTTP_X_SCRIPT_NAME", "HTTP_X_INGRESS_PATH")
_REDIRECTED = "spiderette_redirected"
"""A secure cookie, set with the redirect to HTTPS. It comes back only from a browser that is on HTTPS."""


class ProxyChecks(MiddlewareMixin):
    """Reports a proxy's mistakes. It must come before Django's host check and its redirect to HTTPS."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request.get_host()
        except DisallowedHost:
            return _refusal(request, report_mistake(Mistake.UNKNOWN_HOST), 400)
        if mistake := _miscount(request.META.get("HTTP_X_FORWARDED_FOR", "")):
            report_mistake(mistake)
        if any(request.META.get(header, "").strip("/") for header in _SUB_PATH_HEADERS):
            report_mistake(Mistake.SUB_PATH)
        if _is_sent_to_https(request):
            if _REDIRECTED in request.COOKIES:
                return _refusal(request, report_mistake(Mistake.SCHEME_NOT_PASSED), 400)
            if "HTTP_X_FORWARDED_PROTO" not in request.META:
                report_mistake(Mistake.SCHEME_NOT_PASSED)
        elif request.path.startswith("/ws/"):
            return _refusal(request, report_mistake(Mistake.NO_UPGRADE), 400)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 301 and _is_sent_to_https(request):
            response.set_cookie(_REDIRECTED, "1", max_age=10, secure=True, httponly=True)
            # A browser would keep a redirect to itself even after the proxy is mended.
            response["Cache-Control"] = "no-store"
        return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if explanation := explain_origin(request):
        return _refusal(request, explanation, 403)
    return HttpResponse(render_to_string("403_csrf.html", request=request), status=403)


def _is_sent_to_https(request: HttpRequest) -> bool:
    return bool(settings.SECURE_SSL_REDIRECT) and not request.is_secure()


def _miscount(forwarded_for: str) -> Mistake | None:
    addresses, hops = forwarded_for.replace(",", " ").split(), settings.PROXY_COUNT
    if len(addresses) < hops:
        return Mistake.TOO_MANY_PROXIES
    if len(addresses) > hops and (not hops or _is_private(addresses[-hops])):
        return Mistake.TOO_FEW_PROXIES
    return None


def _is_private(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_private
    except ValueError:
        return False


def _refusal(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if request.path.startswith(("/api/v1/", "/ws/")):
        return JsonResponse({"code": "misdirected", "message": message}, status=status)
    return HttpResponse(render_to_string("misdirected.html", {"message": message}), status=status)
