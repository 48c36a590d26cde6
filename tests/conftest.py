import os
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=120
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real saves."""
    folder = tmp_path / "home"
    monkeypatch.setenv("OOPY_HOME", str(folder))
    return folder


@pytest.fixture
def repeatable(monkeypatch):
    """Make the app do the same on every machine, and in every run."""
    # Time budgets count looks at the clock, so a frame does the same work on any machine.
    monkeypatch.setattr(
        "game.engine.ui.jobs.time", SimpleNamespace(perf_counter=count(0, 2e-5).__next__)
    )
    monkeypatch.setattr("game.playback.model.strategies.COMPARED_STEPS", 5000)
    # Closing the app waits for three buffers of sound.
    monkeypatch.setattr("game.engine.ui.audio.BUFFER_SAMPLES", 128)
    seeds = count()  # new puzzles, and the computer, are the same in every run
    for module in ("rectangula.ui.new", "nim.ui.controls", "nim.ui.puzzle"):
        monkeypatch.setattr(f"game.{module}.Random", lambda: Random(next(seeds)))


@pytest.fixture
def fast_machine(monkeypatch):
    """Each frame has time for thousands of steps, so that a long search needs few frames."""
    monkeypatch.setattr("game.engine.ui.main_loop.work_seconds", lambda drawing: 0.2)
    monkeypatch.setattr("game.engine.ui.app.PAINT_SECONDS", 0.2)


@pytest.fixture
def user(home, repeatable):
    from tests.user import User

    user = User(home)
    yield user
    user.app.close()


@pytest.fixture
def scripted(monkeypatch):
    """Play a script in each window that opens. It yields keys; at its end the window is closed."""
    import pygame

    from game.engine.ui import launch
    from game.engine.ui.main_loop import MainLoop
    from tests.user import post, tap

    frame, scripts = MainLoop.frame, {}

    def install(script):
        def scripted_frame(loop, _):
            frame(loop, 0.08)
            app = loop.app
            if app.scenes.stack and not app.scenes.changing:
                if app not in scripts:
                    scripts[app] = script(app)
                if (key := next(scripts[app], "quit")) == "quit":
                    post(pygame.QUIT)
                elif key:
                    tap(key)

        monkeypatch.setattr(MainLoop, "frame", scripted_frame)
        monkeypatch.setattr(launch, "FRAMES_PER_SECOND", 0)

    return install
