"""Turns exceptions into the API's error responses, which all have the shape `{"code", "message"}`."""

import logging
from contextlib import suppress
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, InternalError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.log import log_response
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.request import Request
from rest_framework.response import Response

from infra.database import DatabaseFault
from infra.problems import Problem, not_found, unavailable
from infra.storage import note_if_write_refused

logger = logging.getLogger(__name__)


def answer_error(error: Exception, context: dict[str, Any]) -> Response | None:
    problem = _as_problem(error)
    if problem is None:
        return None
    # The refusal stands even if the database cannot store its record.
    with suppress(DatabaseFault):
        problem.record()
    body = {"code": problem.code, "message": problem.message}
    if problem.field and _is_from_a_page(context["request"]):
        body |= {"message": problem.for_pages, "field": problem.field}
    response = Response(body, status=problem.status)
    finish_refusal(response, problem)
    return response


def _is_from_a_page(request: Request) -> bool:
    """Returns whether one of the site's own scripts is calling. They send the CSRF header and no token."""
    return "X-CSRFToken" in request.headers and "Authorization" not in request.headers


def problem_response(problem: Problem) -> JsonResponse:
    """Returns the API's response for a request that is refused before it reaches a view."""
    response = JsonResponse({"code": problem.code, "message": problem.message}, status=problem.status)
    finish_refusal(response, problem)
    return response


def finish_refusal(response: HttpResponse, problem: Problem) -> None:
    """Adds the headers that go with the problem's status, and logs a 503 with its cause."""
    if problem.retry_after is not None:
        response["Retry-After"] = str(problem.retry_after)
    if problem.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if problem.status == 503:
        # This replaces Django's own line, which would be an error that names no cause.
        # Waiting for a deal is no fault: every new site does it, and pages ask each second.
        level = "debug" if problem.code == "no_deal_ready" else "warning"
        log_response("A request must wait: %s.", problem.code, response=response, logger=logger, level=level)


def _as_problem(error: Exception) -> Problem | None:
    match error:
        case Problem():
            return error
        case Http404():
            return not_found("thing")
        case PermissionDenied():
            return Problem("permission_denied", _("You may not do that."), status=403)
        case exceptions.NotAuthenticated():
            message = _("Log in, or send a token. POST /api/v1/guests/ gives one.")
            return Problem("not_authenticated", message, status=401)
        case exceptions.ParseError():
            return Problem("malformed", str(error.detail))
        case exceptions.APIException():
            return Problem(error.default_code, str(error.detail), status=error.status_code)
        case OperationalError() | InterfaceError() | InternalError():
            logger.warning("A request met a database fault: %s", error)
            note_if_write_refused(error)
            return unavailable()
    return None


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    message = (
        _("There is no such route.")
        if request.path.endswith("/")
        else _("There is no such route. Routes end with a slash.")
    )
    return problem_response(Problem("not_found", message, status=404))
