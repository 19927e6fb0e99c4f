"""Writes tables as Excel workbooks and as CSV files, in which whatever people typed stays text."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, TypeAlias

from django.http import HttpResponse
from django.utils.http import content_disposition_header

SheetRows: TypeAlias = Iterable[Sequence[object]]
"""A heading, and then the rows. Numbers stay numbers, and `None` is an empty cell."""

CSV_TYPE = "text/csv; charset=utf-8"
WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MOST_WORKBOOK_ROWS = 1_048_575
"""All that a sheet can hold below its heading."""

_ROWS_AT_A_TIME = 200
_CHUNK_BYTES = 1 << 16
_WIDEST_COLUMN = 40

_FORMULA = r"""[\s"]*[=+\-@＝＋－＠]"""
# A spreadsheet that splits at semicolons or tabs ignores our quotes, and so starts a new cell inside ours.
_NEEDS_APOSTROPHE = re.compile(rf"^(?={_FORMULA}|[\d\t\r.'])|(?<=[;\t\r\n])(?={_FORMULA})")


class Term(str):
    """A heading or a fixed value. A CSV file holds its code, for programs, and a workbook its label."""

    label: str

    def __new__(cls, code: str, label: object) -> Self:
        term = super().__new__(cls, code)
        term.label = str(label)
        return term


def spreadsheet(name: str, file_format: str, rows: SheetRows) -> HttpResponse:
    """Returns a download of the rows. `file_format` is `xlsx` or `csv`, and ends the file's name."""
    disposition = content_disposition_header(True, f"{name}.{file_format}")
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    if file_format == "xlsx":
        return HttpResponse(workbook_chunks(rows), content_type=WORKBOOK_TYPE, headers=headers)
    response = HttpResponse(content_type=CSV_TYPE, headers=headers)
    # Without this mark, Excel does not read the file as UTF-8.
    response.write("\N{ZERO WIDTH NO-BREAK SPACE}")
    csv.writer(response, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_csv_text, row) for row in rows)
    return response


def _as_csv_text(cell: object) -> object:
    """Adds an apostrophe wherever a spreadsheet could read a formula, a number or a date in a name."""
    return _NEEDS_APOSTROPHE.sub("'", cell) if isinstance(cell, str) else cell


def workbook_chunks(rows: SheetRows) -> Iterator[bytes]:
    """Yields the bytes of a workbook with one sheet, which is built on disk.

    No byte is ready before the last row is written. Until then it yields empty chunks, so that a server which
    streams the file can do other work in between.
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "table.xlsx")
        # Imported here, so that a site at rest spends no memory on it.
        from xlsxwriter import Workbook  # noqa: PLC0415

        book = Workbook(path, {"constant_memory": True, "tmpdir": folder, "remove_timezone": True})
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        moment = book.add_format({"num_format": 'yyyy-mm-dd hh:mm:ss "UTC"'})
        widths: dict[int, int] = {}
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                cell = value.label if isinstance(value, Term) else value
                if isinstance(cell, str):
                    # Not `write`, which takes some text for a formula or a link.
                    sheet.write_string(number, column, cell, None if number else bold)
                elif isinstance(cell, datetime):
                    sheet.write_datetime(number, column, cell.astimezone(UTC), moment)
                else:
                    sheet.write(number, column, cell)
                widths[column] = max(widths.get(column, 0), len(str(cell)))
            if number % _ROWS_AT_A_TIME == 0:
                yield b""
        for column, width in widths.items():
            sheet.set_column(column, column, min(width, _WIDEST_COLUMN) + 2)
        sheet.freeze_panes(1, 0)
        book.close()
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                yield chunk
