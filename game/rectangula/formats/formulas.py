"""Cells of a workbook that calamine reads as blanks: errors, and formulas with no stored value."""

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
    sheet: str
    cell: str
    fault: str


def find_bad_cells(data: bytes) -> Iterator[BadCell]:
    """Search an .xlsx or .ods file. Other kinds of workbook always store their values."""
    if not is_zipfile(io.BytesIO(data)):
        return
    with ZipFile(io.BytesIO(data)) as parts:
        if "xl/workbook.xml" in parts.namelist():
            yield from _bad_xlsx_cells(parts)
        elif "content.xml" in parts.namelist():
            yield from _bad_ods_cells(parts)


def _bad_xlsx_cells(parts: ZipFile) -> Iterator[BadCell]:
    book = fromstring(parts.read("xl/workbook.xml"))
    links = fromstring(parts.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): PurePosixPath("/xl", link.get("Target", "")) for link in links}
    # XlsxWriter stores 0 for each formula, and asks for them to be calculated on opening.
    is_stale = book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
    for sheet in map(_attributes, book.iterfind("{*}sheets/{*}sheet")):
        cells = fromstring(parts.read(str(paths[sheet["id"]].relative_to("/"))))
        for cell in cells.iterfind("{*}sheetData/{*}row/{*}c"):
            if cell.get("t") == "e":
                yield BadCell(sheet["name"], cell.get("r", "?"), ERROR)
            elif cell.find("{*}f") is not None and not _has_xlsx_value(cell, is_stale):
                yield BadCell(sheet["name"], cell.get("r", "?"), NO_VALUE)


def _has_xlsx_value(cell: Element, is_stale: bool) -> bool:
    """A formula that gives "" stores an empty text."""
    value = cell.findtext("{*}v")
    if value == "":
        return cell.get("t") == "str"
    return value is not None and not (is_stale and value == "0")


def _bad_ods_cells(parts: ZipFile) -> Iterator[BadCell]:
    for sheet in fromstring(parts.read("content.xml")).iterfind(".//{*}spreadsheet/{*}table"):
        row = 0
        for line in sheet.iterfind(".//{*}table-row"):
            col = 0
            for cell in line:
                if fault := _ods_fault(cell):
                    yield BadCell(_attributes(sheet)["name"], cell_name((row, col)), fault)
                col += int(_attributes(cell).get("number-columns-repeated", 1))
            row += int(_attributes(line).get("number-rows-repeated", 1))


def _ods_fault(cell: Element) -> str | None:
    """A formula that gives "" stores an empty paragraph, with no type."""
    attributes = _attributes(cell)
    if "formula" not in attributes:
        return None
    if "error" in cell.attrib.values():
        return ERROR
    shown, kind = cell.findtext("{*}p"), attributes.get("value-type")
    is_text = shown is not None and (kind == "string" or (kind is None and not shown))
    return None if is_text or any(name.endswith("value") for name in attributes) else NO_VALUE


def _attributes(element: Element) -> dict[str, str]:
    """Its attributes, by their names without the namespace."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}
