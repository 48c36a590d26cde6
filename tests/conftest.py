import os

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
def user(home):
    from tests.user import User

    user = User(home)
    yield user
    user.app.close()
