import pytest

from game.watcher.process.request import Request
from game.watcher.watching import filmed


@pytest.fixture
def film_of(tmp_path):
    def run(source, call="", typed=(), name="hw10.py", **more):
        (path := tmp_path / name).write_text(source, "utf-8")
        lines = iter(typed)
        return filmed(Request(str(path), call, **more), lambda prompt: next(lines, ""))

    return run
