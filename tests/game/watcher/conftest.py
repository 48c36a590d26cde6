import pytest

from game.watcher.process.request import Request
from game.watcher.watching import analyse


@pytest.fixture
def analysis_of(tmp_path):
    def run(source, call="", typed=(), name="hw10.py", **more):
        (path := tmp_path / name).write_text(source, "utf-8")
        lines = iter(typed)
        return analyse(
            Request.for_file(path, call)._replace(**more), lambda prompt: next(lines, "")
        )

    return run


@pytest.fixture
def no_edits(monkeypatch):
    """For a test of the verdict alone."""
    monkeypatch.setattr("game.watcher.fixing.MAX_PROCESSES", 0)


@pytest.fixture(autouse=True)
def one_suspect(request, monkeypatch):
    """Looking for more suspects takes most of the time, so only a test that asks for it does."""
    if "every_suspect" not in request.fixturenames:
        monkeypatch.setattr("game.watcher.fixing.MAX_SUSPECTS", 1)


@pytest.fixture
def every_suspect():
    """See `one_suspect`."""
