"""What the home screen can open."""

from collections.abc import Callable

from game.engine.ui.app import App
from game.engine.ui.screens import Screens
from game.invaders.records import table
from game.invaders.saves import PROGRESS, SCORES
from game.invaders.ui.key_settings import KeySettings
from game.invaders.ui.preview import InvadersPreview
from game.invaders.ui.title import TitleScene


def _progress(app: App) -> str:
    scores, progress = app.store.load(SCORES), app.store.reload(PROGRESS)
    best = max(map(scores.best, scores.tables), default=0)
    facts = [f"Best {best:,}"] if best else []
    if run := progress.runs.get(progress.to_resume()):
        facts.append(f"resume at {run.place}")
    return " · ".join(facts)


def make_screens(make_title: Callable[[App], TitleScene]) -> Screens:
    return Screens(make_title, InvadersPreview, _progress, table, KeySettings)
