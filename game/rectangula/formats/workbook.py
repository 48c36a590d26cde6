"""Workbooks, such as .xlsx and .ods files. Each sheet is a table."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from game.rectangula.formats import table
from game.rectangula.formats.formulas import find_bad_cells
from game.rectangula.formats.lines import line_of
from game.rectangula.formats.sections import sections_of
from game.rectangula.formats.sizes import NO_SIZE, join_sizes
from game.rectangula.formats.text import Line, tidy, within_limit
from solvers.rectangula.board import MAX_SIDE, Board

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # of a zip file, and of an old .xls


def read(data: bytes) -> list[Board]:
    """Sheets with no puzzle, such as one of notes, are passed over, but for a size they state."""
    sheets, size = [], NO_SIZE
    for name, lines in _read_sheets(data).items():
        with _naming_the_sheet(name):
            if table.has_cells(lines):
                sheets.append((name, lines))
            else:
                size = join_sizes(size, sections_of(lines)[0].size)
    boards: list[Board] = []
    for name, lines in sheets:
        with _naming_the_sheet(name):
            boards = within_limit(boards + table.read(lines, cut_short=True, size=size))
    if not boards:
        raise ValueError("no sheet of the workbook has a grid or a list of clues")
    return boards


@contextmanager
def _naming_the_sheet(name: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"in the sheet {name!r}: {error}") from error


def _read_sheets(data: bytes) -> dict[str, list[Line]]:
    """The lines of each visible sheet, by its name."""
    import python_calamine as calamine  # only a workbook needs it

    sheets = {}
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible == calamine.SheetVisibleEnum.Visible:
                # A merged cell's value is read anyway. Only the list of merged ranges is skipped.
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                if sheet.end and (sheet.end[0] > MAX_SIDE**2 or sheet.end[1] > 2 * MAX_SIDE):
                    raise ValueError(f"the sheet is past the limit of {MAX_SIDE} x {MAX_SIDE}")
                rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
                sheets[about.name] = [
                    line_of(number, list(map(_word, row))) for number, row in rows
                ]
        for name, cell, fault in find_bad_cells(data):
            if name in sheets:
                raise ValueError(f"in the sheet {name!r}: cell {cell} {fault}")
    except (calamine.CalamineError, BadZipFile, KeyError, ParseError, zlib.error) as error:
        raise ValueError(f"this is no workbook that can be read ({error})") from error
    return sheets


def _word(value: object) -> str:
    """A workbook has only floats, so 4 comes as 4.0."""
    return (
        str(int(value))
        if isinstance(value, float) and value.is_integer()
        else tidy(str(value)).strip()
    )
