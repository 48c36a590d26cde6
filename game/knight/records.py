"""The boards that have been toured, for the records page."""

from game.engine.model.records import Row, Table
from game.engine.model.words import count, listing
from game.engine.storage.store import Store
from game.knight.content import all_levels
from game.knight.saves import RECORDS, STARS


def _other_boards(store: Store) -> list[str]:
    """The toured boards that are not levels."""
    return [name for name in store.reload(RECORDS).tours if not all_levels().find(name)]


def summary(store: Store) -> str:
    """What the table shows, in a few words."""
    stars, others = store.reload(STARS), len(_other_boards(store))
    levels = sum(1 for level in all_levels().levels if level.number and level.key in stars)
    boards = count(others, "other board" if levels else "board")
    parts = [
        words for number, words in ((levels, count(levels, "level")), (others, boards)) if number
    ]
    return f"{listing(parts)} toured" if parts else ""


def table(store: Store) -> Table:
    stars = store.reload(STARS)
    rows = [Row(("Levels", all_levels().summary(stars)))] if stars else []
    for name in _other_boards(store):
        board, _, kind = name.partition(" ")
        size, shaped, _ = board.replace("x", " × ", 1).partition("-")
        rows.append(Row((f"{size} with holes" if shaped else size, f"{kind} tour")))
    return Table("Knight", ("Board", "Done"), rows, "Play a tour or a puzzle to its end.")
