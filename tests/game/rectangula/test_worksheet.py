import re

import pytest
from pypdf import PdfReader

from game.shell import cli

PUZZLES = "3x2:2c4a\n2x2:2b2\n2x2:3c\n"


def pages(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def test_a_sheet_has_labels_grades_and_a_true_key(tmp_path):
    sheet = tmp_path / "sheet.pdf"
    flags = ["--answers", "--per-page", "2", "--paper", "letter"]
    assert cli.main(["print", PUZZLES, "-o", str(sheet), *flags]) == 0
    first, second, key = pages(sheet)
    assert re.findall(r"Puzzle \d|easy", first + second) == [
        "Puzzle 1",
        "easy",
        "Puzzle 2",
        "Puzzle 3",
    ]
    assert re.findall(r"Answer \d|no solution", key) == [
        "Answer 1",
        "Answer 2",
        "Answer 3",
        "no solution",
    ]
    last = PdfReader(sheet).pages[-1]
    assert last.mediabox.width == 612
    assert list(last.images) == []
    assert last.get_contents().get_data().count(b" re ") == 3 + 2 + 2  # frames and answers


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("a.pdf", ["--per-page", "0"], "1 to 12"),
        ("a.txt", [], ".pdf"),
        ("no/a.pdf", [], "no folder"),
    ],
)
def test_a_bad_request_names_its_cause(tmp_path, capsys, name, flags, cause):
    assert cli.main(["print", PUZZLES, "-o", str(tmp_path / name), *flags]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / name).exists()


def test_the_print_button_saves_new_puzzles(user):
    user.press("board", "ctrl+p")
    user.click("number", across=0.5)
    user.press("return")
    assert "Puzzle 2" in pages(user.folder / "rectangula-1.pdf")[0]
