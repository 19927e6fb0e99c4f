"""Answers a request that the server is too busy for, with a page that sends it again by itself."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from infra.api.errors import finish_refusal, problem_response
from infra.lanes import busy


class FullLanes(MiddlewareMixin):
    """Refuses a request whose lane is full. It runs after the CSRF check, as its page repeats a POST."""

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        if not getattr(request, "scope", {}).get("lane_is_full"):
            return None
        problem = busy()
        if request.path.startswith("/api/v1/"):
            return problem_response(problem)
        context = {"problem": problem, "posted": list(request.POST.lists())}
        response = render(request, "site/busy.html", context, status=problem.status)
        finish_refusal(response, problem)
        add_never_cache_headers(response)
        return response
