"""Saves the stars that a player has earned on a puzzle's levels."""

from game.engine.storage.document import Document
from game.engine.storage.fields import Data, read_integer, read_typed
from game.engine.storage.store import Store
from game.puzzle.model.attempt import MOST_STARS
from game.puzzle.model.levels import Stars


def _parse(data: Data) -> Stars:
    return {
        read_typed(key, str): read_integer(stars, 1, MOST_STARS)
        for key, stars in data["stars"].items()
    }


def stars_document(game: str) -> Document[Stars]:
    """Return the save file that holds the stars of the puzzle named `game`."""
    return Document(f"{game}-path", dict, _parse, lambda stars: {"stars": stars})


def award(store: Store, document: Document[Stars], key: str, earned: int) -> None:
    """Save the stars earned on the level `key`, unless the player already has more."""
    store.change(document, lambda stars: stars.update({key: max(earned, stars.get(key, 0))}))
