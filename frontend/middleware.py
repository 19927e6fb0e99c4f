from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from infra.api.errors import finish_refusal
from infra.problems import Problem
from infra.storage import note_if_write_refused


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
