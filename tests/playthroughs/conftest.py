import pytest

from tests.playthroughs.player import Player


@pytest.fixture
def player(home, repeatable):
    player = Player(home)
    yield player
    player.app.close()
