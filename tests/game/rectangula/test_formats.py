from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from game.rectangula.formats import Format, read_puzzle, write_puzzle
from game.rectangula.formats.text import decode
from solvers.rectangula.board import Board, Clue

GRID = [[0, 0, 12, 0], [0, 0, 0, 0], [0, 0, 0, 0], [2, 0, 0, 2]]
DOTS = ". . 12 .\n. . . .\n. . . .\n2 . . 2\n"
CSV = ",,12,\n,,,\n,,,\n2,,,2\n"
ZEROS = "0,0,12,0\n0,0,0,0\n0,0,0,0\n2,0,0,2\n"
LINK = "shikaku/4/4/hco2h2"

SPELLINGS = [
    DOTS, CSV, ZEROS, str(GRID), "4x4:b12i2b2", f"https://puzz.link/p?{LINK}",
    DOTS.replace(".", "-"), DOTS.replace(".", "_"), DOTS.replace(".", "–"),
    DOTS.replace(" ", "\u00a0"), DOTS.replace("\n", "\r"), DOTS.replace("\n", "\n\n"),
    DOTS.replace(" ", "\t"), DOTS.replace("\n", "\t\n"), DOTS.replace("12", "\uff11\uff12"),
    "Puzzle 12, by me\n\n" + DOTS, "# a comment\n4 x 4\n" + DOTS, "4 4\n" + DOTS, "4\n4\n" + DOTS,
    "  A B C D\n1 . . 12 .\n2 . . . .\n3 . . . .\n4 2 . . 2",
    "| A | B | C | D |\n|---|---|---|---|\n| | | 12 | |\n| | | | |\n| | | | |\n| 2 | | | 2 |",
    CSV.replace(",", ";"), CSV.replace(",", "\t"), "sep=;\n" + CSV.replace(",", ";"),
    "My puzzle,,,\n,,,\n" + CSV, CSV.replace("12", '"12"'), CSV.replace("2", "2.0"),
    ",0,1,2,3\n0,,,12,\n1,,,,\n2,,,,\n3,2,,,2", ZEROS.replace("\n", ",,\n") + ",,,,,\n",
    ZEROS.replace("12", "1.2E+01"),
    CSV.encode("utf-8-sig"), CSV.encode("utf-16"), CSV.encode("utf-16-be"), CSV.encode("utf-32"),
    ("Rätsel für heute\n" + DOTS).encode("cp1252"),
    f"board = {GRID}  # mine\nprint(board)", f'{{"name": "x", "board": {GRID}, "easy": true}}',
    str(tuple(map(tuple, GRID))), str(GRID).replace(",", ""), str(GRID).replace("0", "null"),
    "\n".join(map(str, GRID)), "Game ID: 4x4e0.5a:b12da_d2b2",
    "https://example.org/rect.html#4x4%3Ab12i2b2",
    f"Try http://pzv.jp/p.html?type=player&{LINK}/ now",
    f"puzz.link/p?{LINK}".replace("ku/", "ku_edit/v:/"),
    f"pzprv3\nshikaku\n4\n4\n{DOTS}0 0 0\n",
    "puzz.link/p?shikaku/v:/pzprv3/shikaku/4/4/" + DOTS.replace(" ", "%20").replace("\n", "/"),
    CSV + ",,,\n,,,", CSV.replace("\n", ",\n"), CSV.replace(",,,\n", "\n"), "4 4\n" + CSV,
    ZEROS.replace("0,0,0,0", ",,,"), ZEROS.replace("0,0,0,0", ""), DOTS + "Solution\n" + DOTS,
    str(DOTS.splitlines()), "4 x 4\n3\n0 2 : 12\n3 0 : 2\n3 3 : 2",
    "(1, 3): 12\n(4, 1): 2\n(4, 4): 2",
    "y,x,area,note\n-,-,-,\n0.0,2E+00,12,a\n3,0,2,b\n\n3,3,2,c\n,,,",
    "+-----------+\n|      12   |\n|           |\n|           |\n|           |\n|           |\n"
    "+-----+     |\n| 2   |    2|\n+-----------+\n",
]  # fmt: skip


@pytest.mark.parametrize("text", SPELLINGS, ids=range(len(SPELLINGS)))
def test_one_board_however_it_is_written(text):
    assert read_puzzle(text).to_grid() == GRID


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("2.?\n..3", [[2, 0, "?"], [0, 0, 3]]),
        ("0 1 2\n2 1 0\n0 0 3", [[0, 1, 2], [2, 1, 0], [0, 0, 3]]),
        ("2 2\n0 0", [[2, 2], [0, 0]]),
        ("2 2\n4 0\n0 0", [[4, 0], [0, 0]]),
        ("2 2\n0 0\n2 0", [[2, 2], [0, 0], [2, 0]]),
        (",,\n,3,\n,,", [[0, 0, 0], [0, 3, 0], [0, 0, 0]]),
        ("puzz.link/p?shikaku/3/2/.=001", [["?", 4097, 0], [0, 0, 0]]),
        ("pzprv3\nshikaku\n1\n2\n- .", [["?", 0]]),
    ],
)
def test_close_calls(text, grid):
    assert read_puzzle(text).to_grid() == grid


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"), ("[]", "empty"), ("hello there", "no puzzle"),
        ("2 0 0\n0 4\n0 0 3", "row 2"), ("2 0\n0 q", "line 2, column B"), ("q 0\n0 2", "line 1"),
        ("2 0 -4\n0 0 0", "-4"), ("2;1.000\n0;0", "1.000"), ("3 x 3\n" + DOTS, "stated size"),
        ("2 2\n3 0\n0 0", "3 x 2 as written, or .* 2 x 2"),
         ("A title,,\n,,\n,2,\n,,", "gap under the title"),
        (DOTS + "\n" + DOTS, "2 puzzles"), ("3x3:a2a3_2b2", "8 cells"), ("7x7#123", "seed"),
        ("2x1:2!", "character 2"), ("puzz.link/p?nurikabe/5/5/g", "nurikabe"),
        ("puzz.link/p?shikaku/1/1/11", "more than"), ("puzz.link/p?shikaku/9000/9/2", "limit"),
        ("pzprv3\nshikaku\n2\n2\n. .", "ends after 1"), ("[[2, 0], [0", "not closed"),
        ("[[0] * 3] * 3", "never run"), ("[[2, 0]] * 2", "never run"),
        ("[[__import__('os')]]", "not a cell"),
        ("[[2,,0]]", "column B"), ("0 " * 201, "limit"), ("+" * 900_000, "limit"),
        ("0" * 1_000_001, "1 MB"),
        (ZEROS.replace("0", "#DIV/0!", 1), "line 1"), (CSV.replace("12", "twelve"), "column C"),
        ("https://example.org/puzzles/js/range.html#2x1:2a", "range"),
        ("https://puzz.link/p?kouchoku/d/x", "kouchoku"), ("- . 2\n2 . -", "hole"),
        ("2 x 4\n0 0 2\n1 1 2\n3 0 4", "x y area"), ("row,col\n0,1\n1,0", "called area"),
        ("row,col,area\n0,1,\n1,0,", "no clues"), ("NaN,,\n,3,\n3,,", "line 1, column A"),
        ("row,col,area\n0,0,2\nn/a,1,2", "line 3: the row is 'n/a'"),
        ("row,col,area\n0,0,2\n0,0,2", "line 3: row 0, column 0 has a clue already"),
        ("2,,\n,,2\n\n,3,\n,,", "empty line above line 4"),
        (b"PK\x03\x04", "workbook cannot be read"), (b"\x89PNG\0\0\0\x81", "not a text"),
    ],
    ids=lambda value: repr(value)[:24],
)  # fmt: skip
def test_a_refusal_names_the_cause_and_the_place(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_puzzle(text)


CELLS = st.one_of(st.just(0), st.just(0), st.just("?"), st.integers(1, 3), st.integers(1, 12_000))
GRIDS = st.integers(1, 6).flatmap(
    lambda cols: st.lists(st.lists(CELLS, min_size=cols, max_size=cols), min_size=1, max_size=6)
)


@settings(max_examples=500)
@given(GRIDS, st.sampled_from(Format))
def test_round_trips(grid, form):
    board = Board.from_grid(grid)
    assume(not (board.unknowns and form is Format.TATHAM))
    assert read_puzzle(write_puzzle(board, form)) == board


@pytest.mark.parametrize("form", Format)
def test_round_trip_of_long_runs_of_blanks(form):
    board = Board(200, 200, (Clue(0, 199, 600), Clue(1, 0, 2), Clue(150, 7, 16)))
    assert read_puzzle(write_puzzle(board, form)) == board


PIECES = [
    *'0129 .,;|-?x:#_/[]()"\t\n\naz',
    "\n\n",
    "shikaku/",
    "pzprv3\n",
    "p?",
    "2x2:",
    "title",
    "²",
]


@settings(max_examples=600)
@given(st.one_of(st.text(), st.binary(), st.lists(st.sampled_from(PIECES)).map("".join)))
def test_any_text_is_a_board_or_a_message(text):
    try:
        board = read_puzzle(text)
    except ValueError as error:
        assert type(error) is ValueError
        assert not any(
            leak in str(error) for leak in ("invalid literal", "zip()", "arg is", "unpack")
        )
    else:
        assert Board.from_grid(board.to_grid()) == board


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("blank", [".", "-", "0", "_", "·", "–"])
def test_a_nearly_empty_grid_is_decoded_as_it_was_written(encoding, blank):
    for side, clue in product((2, 5, 12, 30), "?4"):
        text = f"{clue} {' '.join(blank * (side - 1))}\n" + f"{' '.join(blank * side)}\n" * side
        assert decode(text.encode(encoding)).lstrip("\ufeff") == text
