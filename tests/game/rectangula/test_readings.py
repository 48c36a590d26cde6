"""Texts that could be read in more than one way, and texts that hold several puzzles."""

import json
from random import Random

import pytest

from game.rectangula.formats import (
    Format,
    read_puzzle,
    read_puzzles,
    write_puzzle,
    write_puzzles,
)
from game.rectangula.formats.drawing import draw_as_text
from game.rectangula.formats.readings import Evidence, Reading, choose
from solvers.rectangula.board import Board
from solvers.rectangula.generate.generator import generate
from solvers.rectangula.hints.reasoning import Grade
from solvers.rectangula.questions import find_solution

BOARDS = [
    generate(rows, cols, Grade.EASY, Random(rows * cols + seed))
    for rows, cols in ((5, 5), (5, 6), (6, 6), (7, 5), (6, 9), (10, 10))
    for seed in range(4)
]


def lines(board, blank=".", between=" "):
    return [between.join(str(cell or blank) for cell in row) for row in board.to_grid()]


def text(*parts):
    return "\n".join(line for part in parts for line in ([part] if isinstance(part, str) else part))


def triples(board, form, first=0):
    return [form.format(row + first, col + first, area) for row, col, area in board.clues]


def numbered(rows, between, first=1):
    return [f"{number}{between}{row}" for number, row in enumerate(rows, first)]


def counting(count, between, first=1):
    return between.join(str(first + n) for n in range(count))


def tatham_save(board):
    params, description = write_puzzle(board, Format.TATHAM).split(":")
    fields = {
        "SAVEFILE": "Simon Tatham's Portable Puzzle Collection",
        "GAME": "Rectangles",
        "PARAMS": params,
        "CPARAMS": params,
        "DESC": description,
    }
    return text(f"{name:8}:{len(value)}:{value}" for name, value in fields.items())


WAYS = {
    "a comment after the first row": lambda b: text(lines(b)[0] + " # top row", lines(b)[1:]),
    "stars": lambda b: text(lines(b, "*")),
    "all on one line": lambda b: " | ".join(lines(b, "0")),
    "clues under a size": lambda b: text(f"{b.rows} {b.cols}", triples(b, "{} {} {}")),
    "clues in CSV": lambda b: text(f"{b.rows}x{b.cols}", "row,col,area", triples(b, "{},{},{}")),
    "clues with x first": lambda b: text(
        f"{b.rows} x {b.cols}", "x;y;value", triples(b, "{1};{0};{2}")
    ),
    "JSON triples": lambda b: json.dumps({"rows": b.rows, "cols": b.cols, "clues": b.clues}),
    "JSON objects": lambda b: json.dumps(
        {
            "width": b.cols,
            "height": b.rows,
            "numbers": [{"x": col, "y": row, "value": area} for row, col, area in b.clues],
        }
    ),
    "JSON with a URL and an answer": lambda b: json.dumps(
        {"source": "https://example.org/a#b", "problem": b.to_grid(), "solution": [[1, 1]]}
    ),
    "row numbers": lambda b: text(numbered(lines(b), " ")),
    "row numbers from 0": lambda b: text(numbered(lines(b, "0", ","), ",", 0)),
    "column numbers": lambda b: text(counting(b.cols, " "), lines(b)),
    "both numbers": lambda b: text("  " + counting(b.cols, " "), numbered(lines(b), " ")),
    "row numbers under words": lambda b: text(
        ",".join(["row", *(f"col{n}" for n in range(b.cols))]), numbered(lines(b, "", ","), ",")
    ),
    "Markdown with an empty header": lambda b: text(
        "|" + "   |" * b.cols, "|" + "---|" * b.cols, [f"| {r} |" for r in lines(b, " ", " | ")]
    ),
    "a sheet from B2": lambda b: text("," * b.cols, ["," + r for r in lines(b, "0", ",")]),
    "a Tatham save": tatham_save,
    "janko.at": lambda b: text(
        "begin", "puzzle sikaku", f"rows {b.rows}", f"cols {b.cols}", "problem", lines(b, "-"),
        "solution", lines(b, "1"), "end",
    ),
    "our own picture": lambda b: draw_as_text(b, find_solution(b)) + "\nSolved.",
}  # fmt: skip


@pytest.mark.parametrize("way", WAYS)
def test_a_board_is_read_right_or_refused_with_both_readings(way):
    read = 0
    for board in BOARDS:
        try:
            assert read_puzzle(WAYS[way](board)) == board
            read += 1
        except ValueError as doubt:
            assert "can be read as" in str(doubt)
    assert read >= len(BOARDS) - 2


def test_one_number_is_the_size_of_a_square():
    assert read_puzzle("3\n3 . .\n. 3 .\n. . 3").to_grid() == [[3, 0, 0], [0, 3, 0], [0, 0, 3]]


@pytest.mark.parametrize("form", Format)
def test_several_puzzles_come_back_in_order(form):
    boards = [*BOARDS[::5], Board.from_grid([[2, 0]]), Board.from_grid([[0, 0, 7]])]
    assert read_puzzles(write_puzzles(boards, form)) == boards


def test_one_row_after_an_empty_line_is_not_taken_for_a_puzzle():
    with pytest.raises(ValueError, match=r"one board with an empty line .* or as 2 boards"):
        read_puzzles("2 . . 2\n. 4 . .\n\n. . 4 .")


def test_titles_part_puzzles():
    first, second = BOARDS[0], BOARDS[9]
    both = text("Puzzle one", lines(first), "Puzzle two", lines(second))
    assert read_puzzles(both) == [first, second]


def test_source_code_is_called_source_code():
    with pytest.raises(ValueError, match="source code"):
        read_puzzle("def f():\n    ways = [(0, 1), (1, 0)]\n    return [[1, 2], [9, 9]]\n")


def test_a_plain_grid_is_read_as_it_stands_solvable_or_not():
    rng = Random(1)
    for _ in range(400):
        rows, cols = rng.randint(2, 7), rng.randint(4, 7)
        grid = [[rng.choice([0, 0, 0, 0, 2, 3, 6, 9]) for _ in range(cols)] for _ in range(rows)]
        board = Board.from_grid(grid)
        assert read_puzzle(text(lines(board, rng.choice(".0-")))) == board


def test_a_damaged_text_gives_boards_or_a_message():
    rng = Random(2)
    for _ in range(1500):
        written = list(rng.choice(list(WAYS.values()))(rng.choice(BOARDS[:12])))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(written))
            written[at : at + rng.choice([0, 1, 1, 9])] = rng.choice([*'019 ,|#[]{}:"x\n', "\n\n"])
        try:
            boards = read_puzzles("".join(written))
        except ValueError as error:
            assert type(error) is ValueError
            assert not any(leak in str(error) for leak in ("literal", "zip()", "arg is", "unpack"))
        else:
            assert all(Board.from_grid(board.to_grid()) == board for board in boards)


SOLVABLE, STUCK = Board.from_grid([[2, 0], [2, 0]]), Board.from_grid([[1, 3, 0], [0, 0, 2]])
LOOSE, OVERFULL = Board.from_grid([[2, 0], [0, 0]]), Board.from_grid([[4, 4], [0, 0]])


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ((SOLVABLE, Evidence.NONE), (LOOSE, Evidence.STRONG)),
        ((SOLVABLE, Evidence.WEAK), (STUCK, Evidence.STRONG)),
        ((LOOSE, Evidence.STRONG), (OVERFULL, Evidence.STRONG)),
        ((OVERFULL, Evidence.STRONG), (LOOSE, Evidence.NONE)),
    ],
)
def test_which_of_two_readings_wins(winner, loser):
    readings = [Reading(*winner, "this way"), Reading(*loser, "that way")]
    assert choose(readings, "it") == choose(readings[::-1], "it") == winner[0]


def test_weak_evidence_and_a_loose_fit_settle_nothing():
    with pytest.raises(ValueError, match="can be read as"):
        choose([Reading(LOOSE, Evidence.WEAK, "a"), Reading(OVERFULL, Evidence.STRONG, "b")], "it")
