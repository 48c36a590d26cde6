"""The frozen samples of the formats that 4.0.0 brought open whole, and play on."""

import json
import shutil
from pathlib import Path

import pytest

from game.invaders.saves import PROGRESS
from game.rectangula.saves import PUZZLES

SAMPLES = Path(__file__).parents[1] / "game" / "storage" / "version_4"


@pytest.fixture
def owner(player):
    player.app.close()
    shutil.copytree(SAMPLES, player.folder, dirs_exist_ok=True)
    player.restart()
    return player


@pytest.mark.parametrize("document", [PROGRESS, PUZZLES.document], ids=lambda each: each.name)
def test_nothing_is_lost_when_a_sample_is_written_again(document):
    text = (SAMPLES / document.file_name).read_text("utf-8")
    old, new = json.loads(text), json.loads(document.to_json(document.from_json(text, None)))
    assert new | {"version": old["version"]} == old


def test_the_runs_are_listed_and_one_resumes_at_the_ending(owner):
    owner.press("1", "r")
    for row in ("59255 points", "Wave 3, normal, 1 ship, 8820 points", "2026-12-31"):
        assert row in owner.sees()
    owner.press("down", "down", "return")
    assert owner.where == "EndingScene"


def test_the_pencil_and_its_crosses_come_back(owner):
    owner.press("board")
    position = owner.scene.attempt.position
    assert position.boxes == ((0, 0, 3, 2),)
    assert (position.ruled_out, position.supposed) == (((0, 0, 2, 4),), ((2, 0, 4, 2),))
    owner.press("r")
    assert owner.scene.attempt.cursor == 11
