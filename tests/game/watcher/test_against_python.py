"""`oopy watch` agrees with plain Python and with pytest, and leaves the same files."""

import os
import re
import subprocess
import sys

import pytest

from game.watcher.process.request import Request
from game.watcher.watching import analyse
from tests.game.watcher.programs import PROGRAMS

PYTEST = ["-m", "pytest", "--doctest-modules", "-q", "-p", "no:cacheprovider"]


def lay_out(top, text):
    first, *others = re.split(r"(?m)^--- (.*)\n", text)
    for name, content in [("hw.py", first), *zip(others[::2], others[1::2], strict=True)]:
        (path := top / "work" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
    return (top / "work").resolve()


def contents(top):
    return {p.relative_to(top): p.is_dir() or p.read_bytes() for p in top.rglob("*")}


def succeeds(folder, *arguments):
    more = {"REAL_FOLDER": str(folder), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-B", *arguments, "hw.py"]
    return not subprocess.run(command, cwd=folder, env=os.environ | more).returncode


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_verdict_and_the_files_are_pythons_own(name, tmp_path, monkeypatch, no_edits):
    text = PROGRAMS[name]
    if sys.platform == "win32" and "multiprocessing" in text:
        pytest.skip("a scratch run may fork, but may not start another Python")
    returns = passes = succeeds(lay_out(tmp_path / "python", text))
    if re.search("def test|>>>", text):
        passes = returns and succeeds(lay_out(tmp_path / "pytest", text), *PYTEST)

    monkeypatch.chdir(folder := lay_out(tmp_path / "oopy", text))
    monkeypatch.setenv("REAL_FOLDER", str(folder))
    analysis = analyse(Request.for_file(folder / "hw.py")._replace(steps=50))

    assert analysis.verdict == ("right" if passes else "wrong"), analysis.remark
    assert analysis.run.ending == ("returned" if returns else "raised")
    assert bool(analysis.findings) == (not passes)
    assert contents(tmp_path / "oopy") == contents(tmp_path / "python")
