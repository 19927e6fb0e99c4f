from io import BytesIO

from openpyxl import load_workbook


def workbook_rows(content):
    """Reads a workbook's rows as dictionaries by heading, and checks that no cell is a formula or a link."""
    heading, *rows = load_workbook(BytesIO(content)).active.iter_rows()
    assert not [cell for row in rows for cell in row if cell.data_type == "f" or cell.hyperlink]
    return [{title.value: cell.value for title, cell in zip(heading, row, strict=True)} for row in rows]
