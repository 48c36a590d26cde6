"""What a release gave must never change. Each digest was taken from the release that gave it."""

import hashlib

import pytest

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
    "generate": (
        [
            ["generate", side, "10", "--difficulty", grade, "--seed", "3", "--count", "2"]
            for side in ("7", "20")
            for grade in ("easy", "medium", "hard")
        ],
        "531175f2cd4735a0",
    ),
}


@pytest.mark.parametrize("name", RELEASED)
def test_the_plain_steps_and_the_seeded_puzzles_are_as_released(name, capsys):
    commands, digest = RELEASED[name]
    for command in commands:
        main(command)
    assert hashlib.sha256(capsys.readouterr().out.encode()).hexdigest()[:16] == digest
