"""Boards from files: our own in `assets/rectangula/`, and the player's."""

from pathlib import Path

from game.engine.content import asset_tables
from solvers.rectangula.board import Board
from solvers.rectangula.formats import read_puzzle
from solvers.rectangula.formats.text import MAX_BYTES


def starter_boards() -> dict[str, Board]:
    rows = asset_tables("rectangula", "boards.toml")["boards"]
    return {row["name"]: read_puzzle(row["id"]) for row in rows}


def puzzle_file_bytes(path: Path) -> bytes:
    """Of a file that is too long, just enough for the reader to say so."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"cannot read {path.name or path}: {error.strerror}") from error
