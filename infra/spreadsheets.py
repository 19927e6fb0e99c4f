"""CSV files that hold what people typed, which a spreadsheet must take as text."""

import csv
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

_NOT_TEXT = tuple("=+-@\t\r.'" + "＝＋－＠")


def spreadsheet(filename: str, rows: Iterable[Sequence[object]]) -> HttpResponse:
    """A download. Numbers stay numbers, and `None` is an empty cell."""
    headers = {"Content-Disposition": content_disposition_header(True, filename), "Cache-Control": "no-store"}
    response = HttpResponse(content_type="text/csv; charset=utf-8", headers=headers)
    # Without this mark, Excel does not read the file as UTF-8.
    response.write("\N{ZERO WIDTH NO-BREAK SPACE}")
    # Quoted, so that a name with a semicolon stays one cell where that is the separator.
    csv.writer(response, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return response


def _as_text(cell: object) -> object:
    """An apostrophe keeps a name from being read as a formula, a number or a date."""
    if isinstance(cell, str) and (cell.startswith(_NOT_TEXT) or cell[:1].isdigit()):
        return "'" + cell
    return cell
