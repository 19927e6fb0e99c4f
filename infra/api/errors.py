"""Every error of the API has the shape `{"code", "message"}`."""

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
from infra.storage import note_fault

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
    mark_refusal(response, problem)
    return response


def _is_from_a_page(request: Request) -> bool:
    """The site's scripts show the message to a person. They send the CSRF header, and never a token."""
    return "X-CSRFToken" in request.headers and "Authorization" not in request.headers


def as_json(problem: Problem) -> JsonResponse:
    """For a refusal that is made before the view."""
    response = JsonResponse({"code": problem.code, "message": problem.message}, status=problem.status)
    mark_refusal(response, problem)
    return response


def mark_refusal(response: HttpResponse, problem: Problem) -> None:
    if problem.retry_after is not None:
        response["Retry-After"] = str(problem.retry_after)
    if problem.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if problem.status == 503:
        # In place of Django's own line, which is an error with no cause.
        log_response(
            "A request must wait: %s.", problem.code, response=response, logger=logger, level="warning"
        )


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
            note_fault(error)
            return unavailable()
    return None


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    message = (
        _("There is no such route.")
        if request.path.endswith("/")
        else _("There is no such route. Routes end with a slash.")
    )
    return JsonResponse({"code": "not_found", "message": message}, status=404)
