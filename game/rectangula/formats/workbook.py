"""The reader for spreadsheet workbooks, such as .xlsx and .ods files."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from game.rectangula.formats import table
from game.rectangula.formats.formulas import find_bad_cells
from game.rectangula.formats.lines import make_line
from game.rectangula.formats.sections import split_sections
from game.rectangula.formats.sizes import NO_SIZE, join_sizes
from game.rectangula.formats.text import Line, collect_boards, tidy
from solvers.rectangula.board import MAX_SIDE, Board

# The first bytes of a zip file and of an .xls file.
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read(data: bytes) -> list[Board]:
    """Return the boards on all the visible sheets of a workbook.

    A sheet with no puzzle is skipped, but a size that it states applies to the other sheets.
    """
    sheets, size = [], NO_SIZE
    for name, lines in _read_sheets(data).items():
        with _name_sheet_in_errors(name):
            if table.has_cells(lines):
                sheets.append((name, lines))
            else:
                size = join_sizes(size, split_sections(lines)[0].size)
    boards: list[Board] = []
    for name, lines in sheets:
        with _name_sheet_in_errors(name):
            boards = collect_boards(boards + table.read(lines, cut_short=True, size=size))
    if not boards:
        raise ValueError("no sheet of the workbook has a grid or a list of clues")
    return boards


@contextmanager
def _name_sheet_in_errors(name: str) -> Iterator[None]:
    """Add the sheet's name to any ValueError that is raised inside the `with` block."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"in the sheet {name!r}: {error}") from error


def _read_sheets(data: bytes) -> dict[str, list[Line]]:
    """Return the lines of each visible sheet, keyed by the sheet's name."""
    import python_calamine as calamine  # imported late, because only workbooks need it

    sheets = {}
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible == calamine.SheetVisibleEnum.Visible:
                # `load_merged_cells=False` still reads the values of merged cells.
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                if sheet.end and (sheet.end[0] > MAX_SIDE**2 or sheet.end[1] > 2 * MAX_SIDE):
                    raise ValueError(f"the sheet is over the limit of {MAX_SIDE} x {MAX_SIDE}")
                rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
                sheets[about.name] = [
                    make_line(number, list(map(_format_value, row))) for number, row in rows
                ]
        for name, cell, fault in find_bad_cells(data):
            if name in sheets:
                raise ValueError(f"in the sheet {name!r}: cell {cell} {fault}")
    except (calamine.CalamineError, BadZipFile, KeyError, ParseError, zlib.error) as error:
        raise ValueError(f"this workbook cannot be read ({error})") from error
    return sheets


def _format_value(value: object) -> str:
    """Return a cell's value as text. A workbook stores 4 as the float 4.0, which becomes "4"."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return tidy(str(value)).strip()
