"""The exception for a request that is refused, with a code and a message for its sender."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _


class Problem(Exception):
    """A refusal, raised by actions and queries. Pages, the API and sockets each show it in their own way."""

    def __init__(self, code: str, message: str, *, status: int = 400, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.status = status
        self.retry_after = retry_after
        self.for_pages = message
        """The message as a page shows it. It differs where `message` names a field of the API."""
        self.field: str | None = None
        """The field at fault, beside which a page can put the message."""

    def record(self) -> None:
        """Stores what should outlast the refusal. The API calls it after the request's rollback."""


def bad_field(field: str, message: str) -> Problem:
    """Returns a refusal of one field of a request. Programs are told its name, and people only `message`."""
    problem = Problem("malformed", f"{field}: {message}")
    problem.for_pages, problem.field = message, field
    return problem


def limit_reached(code: str, message: str, limit: int, status: int = 409) -> Problem:
    """Returns a refusal whose message has the limit, with digits grouped, in place of `%(limit)s`."""
    return Problem(code, message % {"limit": number_format(limit, force_grouping=True)}, status=status)


def not_found(what: str) -> Problem:
    sentences = {
        "challenge link": _("There is no such challenge link."),
        "club": _("There is no such club."),
        "duel": _("There is no such duel."),
        "game": _("There is no such game."),
        "player": _("There is no such player."),
        "question": _("There is no such question."),
        "race": _("There is no such race."),
        "review": _("There is no such review."),
        "round": _("There is no such round."),
        "socket": _("There is no such socket."),
        "thing": _("There is no such thing."),
        "token": _("There is no such token."),
        "tournament": _("There is no such tournament."),
    }
    return Problem("not_found", sentences[what], status=404)


def unavailable() -> Problem:
    return Problem(
        "unavailable",
        _("The database is not answering just now. Try again shortly."),
        status=503,
        retry_after=2,
    )
