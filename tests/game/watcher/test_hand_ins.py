"""Finding the hand-ins in folders and zips."""

import io
import json
import tempfile
import zipfile
from pathlib import Path

import pytest

from game.shell.cli import main
from game.watcher.hand_ins import HandIns
from tests.game.watcher import solvers as theirs


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def find(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make_folder():
        (tmp_path / "deep").mkdir(exist_ok=True)
        return Path(tempfile.mkdtemp(dir=tmp_path / "deep"))

    def run(files):
        for name, content in files.items():
            (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        found = HandIns([Path("class")], make_folder)
        skipped = {name[6:].replace("\\", "/"): why for name, why in found.skipped.items()}
        return [each.name[6:].replace("\\", "/") for each in found.all], skipped

    return run


def test_every_file_is_marked_or_named_with_a_reason(find, tmp_path):
    inner = zipped({"hw.ipynb": "{}"})
    outer = {"a/hw.py": "", "b.zip": inner, "../../out.py": "", "__MACOSX/._a": "", "c.pdf": ""}
    files = {"all.zip": zipped(outer), "bad.zip": b"no zip", "d.PY": b"", "e.py.txt": b""}
    marked, skipped = find(files | {"env/pyvenv.cfg": b"", "cs112_f22_linter.py": b""})
    assert sorted(marked) == ["all.zip/a/hw.py", "all.zip/b.zip/hw.ipynb", "d.PY"]
    assert skipped == {
        "all.zip/../../out.py": "its path points outside the zip",
        "all.zip/__MACOSX": "it is hidden, or made by the system",
        "all.zip/c.pdf": "it is not a .py, .ipynb or .zip file",
        "bad.zip": "it is damaged, or is not a zip",
        "cs112_f22_linter.py": "it is one of the course’s own files",
        "e.py.txt": "it is not a .py, .ipynb or .zip file",
        "env": "it is a Python environment",
    }
    assert not list(tmp_path.rglob("out.py"))


@pytest.mark.parametrize(
    ("limit", "value", "reason"),
    [
        ("MAX_FILES", 2, "2 files"),
        ("MAX_UNPACKED_BYTES", 10**6, "1 MB"),
        ("MAX_ZIP_DEPTH", 0, "0 zips"),
    ],
)
def test_a_zip_past_a_limit_is_not_unpacked(find, tmp_path, monkeypatch, limit, value, reason):
    monkeypatch.setattr(f"game.watcher.hand_ins.{limit}", value)
    big = zipped({f"{n}.py": "#" * 500_000 for n in range(3)})
    marked, skipped = find({"big.zip": big, "hw.py": b""})
    assert marked == ["hw.py"]
    assert reason in skipped["big.zip"]
    assert not (tmp_path / "deep").exists()


def test_a_program_in_a_zip_is_marked_with_its_helper(tmp_path, capsys):
    files = {"a/hw.py": "from mine import *", "a/mine.py": theirs.RECTANGLES, "notes.txt": ""}
    (path := tmp_path / "class.zip").write_bytes(zipped(files))
    assert main(["check", str(path), "--json"]) == 0
    said, errors = capsys.readouterr()
    report = json.loads(said.splitlines()[0])
    assert report["file"] == f"{path}/a/hw.py"
    assert report["parts"]["solveRectangula"]["passed"] == 21
    assert f"Skipped {path}/notes.txt" in errors


def test_a_path_with_nothing_to_mark_is_bad_input(tmp_path, capsys):
    (path := tmp_path / "class.zip").write_bytes(b"half a download")
    assert main(["check", str(path)]) == 2
    assert "damaged" in capsys.readouterr().err
