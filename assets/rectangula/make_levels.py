"""A tool that generates many puzzles, and writes the best to levels.toml.

Run it with `python -m assets.rectangula.make_levels`. Stars are saved by board, so players lose
their stars for any released board that is replaced.
"""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from game.rectangula.formats import Format, write_puzzle
from solvers.rectangula.board import Board
from solvers.rectangula.generate.generator import generate
from solvers.rectangula.hints.effort import compute_par, count_rounds_of_one_fit, estimate_effort
from solvers.rectangula.hints.hinter import Argument, list_all_hints
from solvers.rectangula.hints.reasoning import Grade, Rule

CANDIDATES = 24  # how many suitable puzzles are compared for each level
MAX_GENERATED = 1500  # the maximum number of puzzles to generate for each level
SIZES = {
    "first steps": "5x5 5x5 5x5 5x6 5x6 6x6 6x6 6x6 6x7 7x7",
    "one fit": "6x6 6x6 7x7 7x7 7x8 8x8 8x8 9x9 9x9 10x10",
    "shared cells": "6x6 7x7 7x7 8x8 8x8 9x9 10x10 10x10 11x11 12x12",
    "only reach": "7x7 7x7 8x8 9x9 10x10 10x10 12x12 12x12 14x14 15x15",
    "what if": "7x7 7x7 7x8 8x8 8x8 8x9 9x9 9x9 9x10 9x11",
    "two what-ifs": "10x10 10x10 12x12 12x12 14x14 15x15 16x16 18x18 18x20 20x20",
}
GRADES = {"only reach": Grade.MEDIUM, "what if": Grade.HARD, "two what-ifs": Grade.HARD}


def is_suitable(chapter: str, board: Board, hints: list[Argument]) -> bool:
    """Return whether a board, which already has the right grade, suits the chapter.

    The easy chapters differ in how much of the board the "one fit" rule can solve alone.
    """
    waves = count_rounds_of_one_fit(board)
    if chapter == "first steps":
        return waves is not None and waves <= 2
    if chapter == "one fit":
        return waves is not None and waves > 2
    if chapter == "shared cells":
        return waves is None and any(hint.rule is Rule.SHARED_CELLS for hint in hints)
    return max(hint.length for hint in hints) <= 12


def generate_candidates(
    chapter: str, rows: int, cols: int, rng: Random
) -> Iterator[tuple[float, Board]]:
    """Yield new boards that suit the chapter, each after its estimated effort."""
    for _ in range(MAX_GENERATED):
        board = generate(rows, cols, GRADES.get(chapter, Grade.EASY), rng)
        hints = list_all_hints(board)
        if hints and len(hints) >= 4 and is_suitable(chapter, board, hints):
            yield estimate_effort(board, hints), board


def pick_boards(chapter: str) -> list[Board]:
    """Return the boards for the chapter's levels, the easiest first.

    The first size gets its easiest candidate. Later sizes get candidates nearer to average effort.
    """
    rng, sizes, picked = Random(chapter), SIZES[chapter].split(), set[tuple[float, Board]]()
    for index, size in enumerate(sizes):
        rows, cols = map(int, size.split("x"))
        ranked = sorted(
            set(islice(generate_candidates(chapter, rows, cols, rng), CANDIDATES)) - picked
        )
        picked.add(ranked[len(ranked) * index // (2 * len(sizes))])
    return [board for _, board in sorted(picked)]


def main() -> None:
    lines = ["# Made by make_levels.py. Each puzzle is a Tatham ID, and its par in seconds."]
    for chapter in SIZES:
        lines += ["", f'"{chapter}" = [']
        for board in pick_boards(chapter):
            lines.append(f'    ["{write_puzzle(board, Format.TATHAM)}", {compute_par(board)}],')
        lines.append("]")
    Path(__file__).with_name("levels.toml").write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
