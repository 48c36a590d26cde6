import io
from zipfile import ZipFile

import pytest
from odf import opendocument, table, text
from openpyxl import Workbook, load_workbook

from game.rectangula.formats import read_puzzles

FIRST = [[0, 3, 0, 0], [2, 0, 0, 3], [0, 0, 4, 0]]
SECOND = [[0, 0, 3], [4, 0, 0], [0, 0, 2]]


def xlsx(*sheets):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(*sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for number, rows in enumerate(sheets):
        book.spreadsheet.addElement(sheet := table.Table(name=f"Sheet{number}"))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row or [None]:
                kind = {"valuetype": "float", "value": value} if type(value) is int else {}
                cell = table.TableCell(**({"valuetype": "string"} if type(value) is str else kind))
                if value is not None:
                    cell.addElement(text.P(text=str(value)))
                line.addElement(cell)
    book.write(file := io.BytesIO())
    return file.getvalue()


def typed(grid, margin=0):
    """As a person types it, with nothing in a blank cell."""
    return [[]] * margin + [[None] * margin + [cell or None for cell in row] for row in grid]


def grids(data):
    return [board.to_grid() for board in read_puzzles(data)]


@pytest.fixture(params=[xlsx, ods])
def saved(request):
    return request.param


@pytest.mark.parametrize(
    "rows",
    [
        FIRST,
        typed(FIRST),
        typed(FIRST, margin=2),
        [["# Exported today"], *FIRST],
        [["Week ten"], *typed(FIRST, margin=1)],
        [[str(cell) for cell in row] for row in FIRST],
        [["row", "col", "area"], [0, 1, 3], [1, 0, 2], [1, 3, 3], [2, 2, 4]],
    ],
)
def test_a_sheet_is_a_puzzle(saved, rows):
    assert grids(saved(rows)) == [FIRST]


@pytest.mark.filterwarnings("error:.*load_merged_cells")
def test_a_merged_cell_has_its_value_at_the_top_left():
    book = load_workbook(io.BytesIO(xlsx([["Week ten"], *typed(FIRST)])))
    book.active.merge_cells("A1:D1")
    book.active.merge_cells("B2:D2")
    book.save(file := io.BytesIO())
    assert grids(file.getvalue()) == [FIRST]


def test_each_sheet_with_cells_is_a_puzzle(saved):
    assert grids(saved([["Notes"], ["By me"]], typed(FIRST), [], SECOND)) == [FIRST, SECOND]


def test_blank_rows_at_the_top_are_part_of_the_board(saved):
    grid = [[0, 0, 0], [0, 0, 0], [3, 3, 3]]
    assert grids(saved(typed(grid))) == [grid]


LAST_COLUMN_BLANK = [[2, 0, 6, 0], [0, 0, 0, 0], [0, 4, 0, 0]]


def test_blanks_that_the_workbook_did_not_store_are_named(saved):
    with pytest.raises(ValueError, match=r"add up to 12.*last cell"):
        read_puzzles(saved(typed(LAST_COLUMN_BLANK)))


def test_a_margin_does_not_stand_in_for_blanks_that_were_not_stored(saved):
    assert grids(saved([[None, *row] for row in typed(LAST_COLUMN_BLANK)])) == [LAST_COLUMN_BLANK]


def test_a_formula_that_failed_is_no_blank():
    with pytest.raises(ValueError, match="cell A2"):
        read_puzzles(xlsx([[2, 0], ["#DIV/0!", 0]]))


def test_a_size_stands_for_the_blanks_that_were_not_stored(saved):
    grid = [[4, 0, 0, 0], [0, 0, 4, 0], [0, 4, 0, 0]]
    assert grids(saved([["3 x 4"], *typed(grid)])) == [grid]


def test_a_mistake_is_named_with_its_sheet_and_cell():
    with pytest.raises(ValueError, match=r"sheet 'Sheet'.*line 2, column B: '2\.5'"):
        read_puzzles(xlsx([[2, 0], [0, 2.5]]))


def test_a_workbook_that_is_cut_off_gives_a_message(saved):
    with pytest.raises(ValueError, match="workbook cannot be read"):
        read_puzzles(saved(FIRST)[:300])


X_FIRST = [[1, 0, 3], [0, 1, 2], [3, 1, 3], [2, 2, 4]]


@pytest.mark.parametrize(
    "sheets",
    [
        [[["width", 4], ["height", 3], [], *X_FIRST]],
        [[["rows", "cols"], [3, 4], *X_FIRST]],
        [[["rows", 3, "cols", 4], *typed(FIRST)]],
        [X_FIRST, [["Notes"], ["rows", 3], ["cols", 4]]],
    ],
)
def test_named_sides_settle_how_a_sheet_is_read(saved, sheets):
    assert grids(saved(*sheets)) == [FIRST]


def test_a_size_adds_no_blanks_to_a_grid_that_spells_its_own(saved):
    with pytest.raises(ValueError, match=r"stated size .* which is 3 x 4"):
        read_puzzles(saved([["rows", 4], ["cols", 4], *FIRST]))


def beside(left, right):
    return [[*a, None, *b] for a, b in zip(left, right, strict=True)]


@pytest.mark.parametrize(
    ("rows", "gap"),
    [
        ([*typed(FIRST), [], *typed(FIRST)], "row at line 4"),
        ([*typed(FIRST), [], [], *typed(SECOND)], "row at line 4"),
        ([*typed(SECOND), [], *typed(FIRST), [], *typed(SECOND)], "row at line 4"),
        ([*typed(SECOND, margin=1), *typed(SECOND, margin=1)], "row at line 5"),
        ([*typed(FIRST[:1]), [], *typed(FIRST[1:])], "row at line 2"),
        (beside(typed(FIRST), typed(SECOND)), "column E"),
        (beside(SECOND, FIRST), "column D"),
    ],
)
def test_an_empty_row_or_column_may_part_two_boards(saved, rows, gap):
    with pytest.raises(ValueError, match=f"could be two boards.* {gap}"):
        read_puzzles(saved(rows))


@pytest.mark.parametrize(
    "grid", [[[2, 0, 4], [0, 0, 0], [0, 0, 3]], [[2, 0, 0], [0, 0, 0], [0, 0, 3]]]
)
def test_an_empty_row_is_blanks_if_the_other_rows_are_not_filled(saved, grid):
    assert grids(saved(typed(grid))) == [grid]


def test_a_first_board_may_have_an_empty_row_of_its_own(saved):
    first = [[2, 0, 6, 0], [0, 0, 0, 0], [4, 0, 0, 0], [0, 0, 0, 4]]
    with pytest.raises(ValueError, match=r"two boards.* line 5"):
        read_puzzles(saved([*typed(first), [], *typed(SECOND)]))


def test_sizes_settle_what_an_empty_row_is(saved):
    both = [["3 x 4"], *typed(FIRST), [], ["3 x 3"], *typed(SECOND)]
    assert grids(saved(both)) == [FIRST, SECOND]
    one = [*SECOND, [0, 0, 0], *SECOND]
    assert grids(saved([["7 x 3"], *typed(one)])) == [one]


def with_xml(data, old, new):
    """The workbook as another program would save it."""
    with ZipFile(io.BytesIO(data)) as source, ZipFile(file := io.BytesIO(), "w") as target:
        assert any(old.encode() in source.read(name) for name in source.namelist())
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old.encode(), new.encode()))
    return file.getvalue()


def xlsx_with(cell):
    return with_xml(xlsx([[2, 0], [0, 7]]), '<c r="B2" t="n"><v>7</v></c>', f'<c r="B2"{cell}</c>')


def ods_with(cell):
    old = 'office:value-type="float" office:value="7"><text:p>7</text:p>'
    return with_xml(ods([[2, 0], [0, 7]]), old, f'table:formula="of:=1+1" {cell}')


@pytest.mark.parametrize(
    "data",
    [
        xlsx([[2, 0], [0, "=1+1"]]),
        xlsx_with("><f>1+1</f>"),
        xlsx_with("><f>1+1</f><v>0</v>"),
        ods_with(">"),
        ods_with('office:value-type="float">'),
        ods_with("><text:p>2</text:p>"),
    ],
    ids=range(6),
)
def test_a_formula_with_no_stored_value_is_no_blank(data):
    with pytest.raises(ValueError, match="cell B2 holds a formula with no stored value"):
        read_puzzles(data)


def test_a_formula_that_failed_in_libreoffice_is_no_blank():
    failed = 'office:value-type="string" office:string-value="" xmlns:c="c" c:value-type="error">'
    with pytest.raises(ValueError, match="cell B2 holds an error"):
        read_puzzles(ods_with(failed))


def test_a_formula_is_read_as_its_stored_value():
    for data in (
        xlsx_with("><f>1+1</f><v>2</v>"),
        ods_with('office:value-type="float" office:value="2">'),
    ):
        assert grids(data) == [[[2, 0], [0, 2]]]
    calculated = with_xml(xlsx_with("><f>1-1</f><v>0</v>"), ' fullCalcOnLoad="1"', "")
    for data in calculated, xlsx_with(' t="str"><f>""</f><v></v>'), ods_with("><text:p/>"):
        assert grids(data) == [[[2, 0], [0, 0]]]


def test_formulas_on_a_hidden_sheet_are_passed_over():
    book = load_workbook(io.BytesIO(xlsx(FIRST, [["=1+1", "#DIV/0!"]])))
    book.worksheets[1].sheet_state = "hidden"
    book.save(file := io.BytesIO())
    assert grids(file.getvalue()) == [FIRST]


def test_an_empty_row_is_blanks_if_the_board_has_a_solution_with_it(saved):
    grid = [[3, 0, 0], [0, 0, 0], [0, 0, 6]]
    assert grids(saved(typed(grid, margin=1))) == [grid]
