from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from accounts.credentials.authentication import optional_player
from infra.api.errors import finish_refusal
from infra.problems import Problem
from infra.storage import note_if_write_refused


class PrivatePages(MiddlewareMixin):
    """Keeps an account's pages out of the browser's cache, so that Back cannot show them after a logout."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and (player := optional_player(request)) and not player.is_guest:
            add_never_cache_headers(response)
        return response


class ProblemPages(MiddlewareMixin):
    """Shows a `Problem` raised by a page's view as a page, with its own status and message."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Problem):
            note_if_write_refused(error)
            return None
        template = "404.html" if error.status == 404 else "site/error.html"
        response = render(request, template, {"problem": error}, status=error.status)
        finish_refusal(response, error)
        return response
