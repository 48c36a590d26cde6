"""The parts of OopyInvaders that the home screen uses: a demo, progress and best scores."""

from collections.abc import Callable

from game.engine.model.records import Row, Table
from game.engine.storage.store import Store
from game.engine.ui.app import App
from game.engine.ui.screens import Screens
from game.invaders.saves import PROGRESS, SCORES
from game.invaders.ui.key_settings import KeySettings
from game.invaders.ui.preview import InvadersPreview
from game.invaders.ui.title import TitleScene


def _describe_progress(app: App) -> str:
    """Return this game's text for the home screen, such as "Best 1,200 · resume at wave 4"."""
    scores, progress = app.store.load(SCORES), app.store.reload(PROGRESS)
    best = max(map(scores.best, scores.tables), default=0)
    facts = [f"Best {best:,}"] if best else []
    if run := progress.runs.get(progress.find_run_to_resume()):
        facts.append(f"resume at {run.place}")
    return " · ".join(facts)


def _make_records_table(store: Store) -> Table:
    """Return the best score of each high-score table, for the screen that lists records.

    The daily game has a table for each day. Only the latest day and the best day are listed.
    """
    bests = {key: each[0] for key, each in store.reload(SCORES).tables.items() if each}
    days = [key for key in bests if key.mode.startswith("daily")]
    shown = [key for key in bests if key not in days]
    shown += {*sorted(days)[-1:], *sorted(days, key=lambda key: bests[key].points)[-1:]}
    rows = []
    for key in shown:
        best, game = bests[key], (key.name.capitalize(), key.difficulty.title(), str(key.players))
        rows.append(Row((*game, f"{best.points:,}", str(best.wave), best.initials)))
    headings = "Game", "Difficulty", "Ships", "Best", "Wave", "By"
    return Table("Invaders", headings, sorted(rows), "Play a game to set a score.")


def make_screens(make_title: Callable[[App], TitleScene]) -> Screens:
    return Screens(
        make_title, InvadersPreview, _describe_progress, _make_records_table, KeySettings
    )
