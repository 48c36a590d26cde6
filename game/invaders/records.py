"""The best score of each table, for the records page."""

from game.engine.model.records import Row, Table
from game.engine.storage.store import Store
from game.invaders.saves import SCORES


def table(store: Store) -> Table:
    rows = []
    for name, scores in sorted(store.reload(SCORES).tables.items()):
        is_classic = not name.startswith(("campaign", "practice"))
        for best in scores[:1]:
            label = f"Classic {name}" if is_classic else name.capitalize()
            rows.append(Row((label, f"{best.points:,}", str(best.wave), best.initials)))
    return Table("Invaders", ("Game", "Best", "Wave", "By"), rows, "Play a game to set a score.")
