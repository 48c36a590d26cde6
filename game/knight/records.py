"""The boards on which the player has finished a tour, for the home and records screens."""

from game.engine.model.records import Row, Table
from game.engine.model.words import count, join_words
from game.engine.storage.store import Store
from game.knight.content import load_levels
from game.knight.saves import RECORDS, STARS


def _list_other_boards(store: Store) -> list[str]:
    """Return the names of the boards that the player has finished and that are not levels."""
    return [name for name in store.reload(RECORDS).tours if not load_levels().find(name)]


def describe_progress(store: Store) -> str:
    """Return the player's progress in a few words, such as "2 levels and 1 other board toured"."""
    stars, others = store.reload(STARS), len(_list_other_boards(store))
    levels = sum(1 for level in load_levels().levels if level.number and level.key in stars)
    boards = count(others, "other board" if levels else "board")
    parts = [
        words for number, words in ((levels, count(levels, "level")), (others, boards)) if number
    ]
    return f"{join_words(parts)} toured" if parts else ""


def make_records_table(store: Store) -> Table:
    """Return the table of finished levels and boards, for the records screen."""
    stars = store.reload(STARS)
    rows = [Row(("Levels", load_levels().summary(stars)))] if stars else []
    for name in _list_other_boards(store):
        board, _, kind = name.partition(" ")
        size, shaped, _ = board.replace("x", " × ", 1).partition("-")
        rows.append(Row((f"{size} with holes" if shaped else size, f"{kind} tour")))
    return Table("Knight", ("Board", "Done"), rows, "Play a tour or a puzzle to its end.")
