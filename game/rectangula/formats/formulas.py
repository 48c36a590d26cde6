"""The search for bad spreadsheet cells: errors, and formulas that have no stored value.

The calamine library reads such cells as blanks, which would silently change the puzzle.
"""

import io
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile, is_zipfile

from solvers.cells import cell_name

ERROR = "holds an error"
NO_VALUE = (
    "holds a formula with no stored value: type the number, "
    "or let a spreadsheet program calculate the workbook and save it"
)


class BadCell(NamedTuple):
    """A workbook cell that cannot be read, with the reason."""

    sheet: str
    cell: str
    fault: str


def find_bad_cells(data: bytes) -> Iterator[BadCell]:
    """Yield the cells of an .xlsx or .ods file that hold an error or an uncalculated formula.

    Other kinds of workbook are not searched, because they always store their values.
    """
    if not is_zipfile(io.BytesIO(data)):
        return
    with ZipFile(io.BytesIO(data)) as parts:
        if "xl/workbook.xml" in parts.namelist():
            yield from _find_bad_xlsx_cells(parts)
        elif "content.xml" in parts.namelist():
            yield from _find_bad_ods_cells(parts)


def _find_bad_xlsx_cells(parts: ZipFile) -> Iterator[BadCell]:
    book = fromstring(parts.read("xl/workbook.xml"))
    links = fromstring(parts.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): PurePosixPath("/xl", link.get("Target", "")) for link in links}
    # XlsxWriter stores 0 for each formula, and sets this flag to have the formulas calculated
    # later.
    is_stale = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    for sheet in map(_read_attributes, book.iterfind("{*}sheets/{*}sheet")):
        cells = fromstring(parts.read(str(paths[sheet["id"]].relative_to("/"))))
        for cell in cells.iterfind("{*}sheetData/{*}row/{*}c"):
            if cell.get("t") == "e":
                yield BadCell(sheet["name"], cell.get("r", "?"), ERROR)
            elif cell.find("{*}f") is not None and not _has_xlsx_value(cell, is_stale):
                yield BadCell(sheet["name"], cell.get("r", "?"), NO_VALUE)


def _has_xlsx_value(cell: Element, is_stale: bool) -> bool:
    """Return whether a formula cell has a real stored result. An empty string is a result."""
    value = cell.findtext("{*}v")
    if value == "":
        return cell.get("t") == "str"
    return value is not None and not (is_stale and value == "0")


def _find_bad_ods_cells(parts: ZipFile) -> Iterator[BadCell]:
    for sheet in fromstring(parts.read("content.xml")).iterfind(".//{*}spreadsheet/{*}table"):
        row = 0
        for line in sheet.iterfind(".//{*}table-row"):
            col = 0
            for cell in line:
                if fault := _find_ods_fault(cell):
                    yield BadCell(_read_attributes(sheet)["name"], cell_name((row, col)), fault)
                col += int(_read_attributes(cell).get("number-columns-repeated", 1))
            row += int(_read_attributes(line).get("number-rows-repeated", 1))


def _find_ods_fault(cell: Element) -> str | None:
    """Return what is wrong with the formula in an .ods cell, or None if nothing is."""
    attributes = _read_attributes(cell)
    if "formula" not in attributes:
        return None
    if "error" in cell.attrib.values():
        return ERROR
    shown, kind = cell.findtext("{*}p"), attributes.get("value-type")
    # A formula whose result is "" is stored as an empty paragraph with no type.
    is_text = shown is not None and (kind == "string" or (kind is None and not shown))
    return None if is_text or any(name.endswith("value") for name in attributes) else NO_VALUE


def _read_attributes(element: Element) -> dict[str, str]:
    """Return the element's attributes, with the XML namespace removed from their names."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}
