"""The tally against each opponent, for the records page."""

from game.engine.model.records import Row, Table
from game.engine.storage.store import Store
from game.nim.content import all_levels
from game.nim.model.attempt import Opponent
from game.nim.saves import RECORDS, STARS


def table(store: Store) -> Table:
    stars = store.reload(STARS)
    rows = [Row(("Levels", all_levels().summary(stars)))] if stars else []
    for opponent, (won, lost) in store.reload(RECORDS).games.items():
        name = "Two people" if opponent == Opponent.PERSON else f"Against {opponent.title()}"
        rows.append(Row((name, f"won {won}, lost {lost}")))
    return Table("Nim", ("Games", "Result"), rows, "Finish a game, and it is counted here.")
