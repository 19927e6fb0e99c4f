import csv
import io

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from infra.spreadsheets import spreadsheet
from tests.workbooks import workbook_rows


def csv_cells(row, separator=","):
    text = spreadsheet("table", "csv", [row]).content.decode("utf-8-sig")
    return [cell for line in csv.reader(io.StringIO(text, newline=""), delimiter=separator) for cell in line]


def test_text_that_a_spreadsheet_would_work_out_stays_text_in_csv():
    typed = ["=1+1", "+49", "-x", "@SUM(A1)", "1-2", "＝1"]
    assert csv_cells([*typed, "a;=b", "a; b-c", 7]) == [
        *(f"'{text}" for text in typed),
        "a;'=b",
        "a; b-c",
        "7",
    ]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@given(names=st.lists(st.text('a=+-@;,"\t\n ', max_size=6), min_size=1, max_size=3))
@example(names=["Al;=1+1;x"])
@example(names=['Al;"=1+1'])
def test_no_csv_cell_is_a_formula_whichever_separator_the_reader_uses(separator, names):
    cells = csv_cells([1, *names], separator)
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


def test_a_workbook_holds_every_name_exactly_as_it_was_typed():
    names = ["Al;=1+1;x", "=1+1", "{=A1}", "007", "https://cards.example/", "<r>&</r>", "林晓雯 🂡", "1-2"]
    response = spreadsheet("Zoë", "xlsx", [["name", "points"], *([name, 7] for name in names)])
    assert workbook_rows(response.content) == [{"name": name, "points": 7} for name in names]
    assert response["Content-Disposition"].endswith("Zo%C3%AB.xlsx")
