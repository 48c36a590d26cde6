"""Sizes that a file names: they settle the order of a clue's place, and a grid must match them."""

import json

import pytest

from game.rectangula.formats import read_puzzle, read_puzzles

WIDE = [[0, 6, 0, 0, 3], [0, 0, 0, 0, 0], [0, 0, 0, 6, 0]]
GRID = ". 6 . . 3\n. . . . .\n. . . 6 .\n"
ROW_FIRST = [[0, 1, 6], [0, 4, 3], [2, 3, 6]]
X_FIRST = [[col, row, area] for row, col, area in ROW_FIRST]
FROM_ONE = [[x + 1, y + 1, area] for x, y, area in X_FIRST]

HEADINGS = [
    "rows: {0}\ncols: {1}", "width {1}\nheight {0}", "cols={1} rows={0}", "rows,{0},\ncolumns,{1},",
    "width,height\n{1},{0}", "name;rows;cols\nmine;{0};{1}", "{0} rows, {1} columns",
    "Size: {1} wide x {0} high", "width x height: {1}x{0}", "Puzzle 7: {0} rows by {1} columns",
    "Number of rows: {0}.0\nColumn count: {1}", "# W={1} H={0}",
    "rows,{0}.00E+00\ncols,{1}", "level=easy rows={0} cols={1}",
]  # fmt: skip
OBJECTS = [
    '"cols": {1}, "rows": {0}', '"height": "{0}", "width": {1}.0', '"size": {{"x": {1}, "y": {0}}}',
    '"meta": {{"num_rows": {0}, "num_cols": {1}}}', '"rows": {0}', '"boardWidth": {1}',
    '"size": [{1}, {0}], "rows": {0}', '"n": 3, "rows": {0}, "cols": {1}',
]  # fmt: skip


def as_lines(rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


def as_object(fields, rows):
    return f'{{{fields}, "numbers": {json.dumps(rows)}}}'


@pytest.mark.parametrize("rows", [WIDE, ROW_FIRST, X_FIRST, FROM_ONE])
def test_named_sides_settle_how_the_numbers_are_read(rows):
    texts = [f"{heading.format(3, 5)}\n{as_lines(rows)}" for heading in HEADINGS]
    texts += [as_object(fields.format(3, 5), rows) for fields in OBJECTS]
    texts += [f"{as_lines(rows)}\nrows: 3\ncols: 5"]
    for text in texts:
        assert read_puzzle(text).to_grid() == WIDE, text


@pytest.mark.parametrize("sides", [(5, 3), (4, 6), (2, 4), (0, 0)])
def test_named_sides_that_the_grid_does_not_have_are_refused(sides):
    texts = [f"{heading.format(*sides)}\n{GRID}" for heading in HEADINGS]
    texts += [as_object(fields.format(*sides), WIDE) for fields in OBJECTS]
    texts += [GRID + HEADINGS[0].format(*sides)]
    for text in texts:
        with pytest.raises(ValueError, match=r"stated size .* which is 3 x 5"):
            read_puzzle(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("size: 5\n" + GRID, "stated size"),
        ("size: 4 x 6\n" + GRID, "stated size"),
        ("Puzzle 2, size 4 by 6\n" + GRID, "stated size"),
        ("width 4\n" + GRID, "stated size"),
        (as_object('"size": 5', WIDE), "stated size"),
        (as_object('"size": "4x5"', WIDE), "stated size"),
        (as_object('"size": 4, "rows": 3, "cols": 5', WIDE), "two sizes"),
        ("rows 3\nheight 4\n" + GRID, "two sizes"),
        ("rows 2\ncols 5\nproblem\n" + GRID, "stated size"),
        ("rows,cols,x,y,area\n2,2,0,0,2\n2,2,3,0,2", "outside the stated size"),
        ("rows: 3\ncols: 5", "no puzzle"),
        (f"rows 4 cols 5\n{WIDE}", "stated size"),
        ("rows,cols\n4,5,,,\n" + as_lines(WIDE), "stated size"),
        (as_object('"rows": -3', WIDE), "not a whole number"),
        (as_object('"size": [3, 4]', [[1, 0, 3], [0, 1, 2], [3, 1, 3], [2, 2, 4]]), "x y area"),
    ],
)
def test_a_size_is_never_passed_over(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_puzzle(text)


@pytest.mark.parametrize(
    "text",
    [
        "5 x 3\n" + GRID,
        "size 5,3\n" + GRID,
        as_object('"n": 3, "m": 5', WIDE),
        as_object('"size": "small", "cell": {"width": 40, "height": 40}', WIDE),
        "# rows and columns count from 0 or 1\n# made with max size 9\n" + GRID,
        GRID + "Solution\nsize 4",
        "The first 2 rows are easy\n" + GRID,
        "size,number,i,row,col,area\n3x5,1,1,0,1,6\n3x5,2,2,0,4,3\n3x5,3,3,2,3,6",
    ],
)
def test_what_only_looks_like_a_wrong_size_is_no_fault(text):
    assert read_puzzle(text).to_grid() == WIDE


def test_a_solution_settles_the_order_where_both_lie_on_the_board():
    text = as_object('"rows": 2, "cols": 3', [[0, 0, 3], [0, 1, 3]])
    assert read_puzzle(text).to_grid() == [[3, 0, 0], [3, 0, 0]]


def test_the_row_comes_first_if_nothing_speaks_against_it():
    clues = [[0, 1, 2]]
    assert read_puzzle(as_object('"rows": 2, "cols": 3', clues)).to_grid() == [[0, 2, 0], [0] * 3]
    with pytest.raises(ValueError, match=r"can be read as .* x y area"):
        read_puzzle(as_object('"width": 3, "height": 2', clues))


def test_each_board_of_a_program_has_the_size_before_it():
    text = f"rows = 1\ncols = 2\nfirst = [[2, 0]]\nrows = 3\ncols = 5\nsecond = {X_FIRST}"
    assert [board.to_grid() for board in read_puzzles(text)] == [[[2, 0]], WIDE]


def test_the_size_of_a_scripts_window_is_not_that_of_its_board():
    assert (
        read_puzzle(f"import pygame\nWIDTH = 800\nHEIGHT = 600\nboard = {WIDE}").to_grid() == WIDE
    )
