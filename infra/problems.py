"""The exception for a request that is refused, with a code and a message for its sender."""


class Problem(Exception):
    """Raised by actions and queries. Pages, the API and sockets each show it in their own way."""

    def __init__(self, code: str, message: str, *, status: int = 400, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.status = status
        self.retry_after = retry_after


def not_found(what: str) -> Problem:
    return Problem("not_found", f"There is no such {what}.", status=404)


def unavailable() -> Problem:
    return Problem(
        "unavailable", "The database is not answering just now. Try again shortly.", status=503, retry_after=2
    )
