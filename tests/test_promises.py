"""What a release gave must never change. Each digest was taken from the release that gave it."""

import hashlib
from datetime import date, timedelta

import pytest

from game.rectangula import daily
from game.shell.cli import main

BOARDS = [
    "7x7:d7f5a6_6_4j2d6f4a3b2b4b",
    "[[0, 4, 0, 0], [0, 0, 0, 2], [3, 0, 0, 0], [0, 0, 0, 0]]",
    '[[0, "?", 0, 0], [0, 0, 0, 4], [2, 0, "?", 0]]',
]
PLAIN = ["--strategy", "plain", "--trace", "--json"]
RELEASED = {
    "rectangula": (
        [["solve", "rectangula", board, *PLAIN] for board in BOARDS],
        "011bb85cb6ad41cb",
    ),
    "knight": (
        [["solve", "knight", *more.split(), *PLAIN] for more in ("3 4", "3 3", "4 5 --start C1")],
        "6a2c42b4d87f9b6b",
    ),
    "nim": (
        [
            ["solve", "nim", *more.split(), *PLAIN]
            for more in ("7", "1 2 3 --max-take any --misere")
        ],
        "5585e56c1c0e6ba9",
    ),
}


@pytest.mark.parametrize("name", RELEASED)
def test_the_plain_steps_are_as_released(name, capsys):
    commands, digest = RELEASED[name]
    for command in commands:
        main(command)
    assert hashlib.sha256(capsys.readouterr().out.encode()).hexdigest()[:16] == digest


def test_each_dates_daily_puzzle_is_as_released():
    days = [date(2026, 12, 28) + timedelta(29 * n) for n in range(14)]  # each weekday twice
    grids = [daily.generate_daily(day).board.to_grid() for day in days]
    assert hashlib.sha256(repr(grids).encode()).hexdigest()[:16] == "1bdb99baf933ac41"
