"""The picture on the home screen's card: the plain search at work."""

from functools import partial

from game.engine.model.words import count
from game.engine.ui.app import App
from game.engine.ui.preview import Offer
from game.playback.ui.preview import SearchPreview
from game.puzzle.model.levels import Level
from game.puzzle.shelf import Shelf
from game.rectangula import daily
from game.rectangula.content import Puzzle, all_levels
from game.rectangula.daily import DAYS
from game.rectangula.formats import read_puzzle
from game.rectangula.model.problem import RectangulaProblem
from game.rectangula.results import solved_in_all
from game.rectangula.saves import PUZZLES, STARS
from game.rectangula.ui.front import FrontScene, daily_opener
from game.rectangula.ui.play import level_scene
from game.rectangula.ui.view import RectangulaView
from solvers.search import Strategy

BOARD = "7x7:b3a3_6k6d4b8b5d4a2g4c4a"  # on no level, since the card gives its solution away


class RectangulaPreview(SearchPreview):
    def __init__(self, app: App) -> None:
        board = read_puzzle(BOARD)
        self.app = app
        super().__init__(RectangulaView(board), RectangulaProblem(board), Strategy.PLAIN, 24)

    def progress(self) -> str:
        streak = daily.streak(self.app.store.reload(DAYS), daily.today())
        if streak:
            return f"A streak of {count(streak, 'day')}"
        if unfinished := Shelf(self.app.store, PUZZLES).unfinished():
            size, _ = next(iter(unfinished.values())).key.split()
            return f"Continue {size.replace('x', ' × ')}"
        solved = solved_in_all(self.app.store)
        return f"{solved:,} solved" if solved else "Learn it in a minute"

    def offers(self) -> list[Offer]:
        store, today, offers = self.app.store, daily.today(), []
        if today not in store.load(DAYS):
            offers.append(Offer(f"Today: {daily.kind_of(today)}", self._play_today))
        if level := all_levels().next_for(store.reload(STARS)):
            offers.append(Offer(level.name, partial(self._play_level, level)))
        return offers

    def _play_today(self) -> None:
        self.app.scenes.push(FrontScene(self.app))
        self.app.scenes.push(daily_opener(self.app, daily.today()))

    def _play_level(self, level: Level[Puzzle]) -> None:
        self.app.scenes.push(FrontScene(self.app))
        self.app.scenes.push(level_scene(self.app, level))
