"""The picture on the home screen's card: a tour being found."""

from functools import partial

from game.engine.model.words import count
from game.engine.ui.app import App
from game.engine.ui.preview import Offer
from game.knight.content import all_levels
from game.knight.model.problem import KnightProblem
from game.knight.saves import RECORDS, STARS, TOURS
from game.knight.ui.endless import EndlessScene
from game.knight.ui.play import KnightScene
from game.knight.ui.view import KnightView
from game.playback.ui.preview import SearchPreview
from game.puzzle.model.levels import Level
from game.puzzle.shelf import Shelf
from solvers.knight.rules import TourSpec
from solvers.search import Strategy


class KnightPreview(SearchPreview):
    def __init__(self, app: App) -> None:
        spec = TourSpec(8, 8)
        view = KnightView(spec)
        view.path.numbered = False
        self.app = app
        super().__init__(view, KnightProblem(spec, (0, 0)), Strategy.SMART, 36)

    def progress(self) -> str:
        if tours := self.app.store.load(RECORDS).tours:
            return f"{count(len(tours), 'board')} toured"
        slot = next(iter(Shelf(self.app.store, TOURS).slots().values()), None)
        if slot and slot.worth_keeping:
            return f"Continue {slot.title.partition(' · ')[0]}"
        return "Watch a tour"

    def offers(self) -> list[Offer]:
        level = all_levels().next_for(self.app.store.reload(STARS))
        puzzle = (
            [Offer(f"Knight’s puzzle {level.number}", partial(self._play, level))] if level else []
        )
        return [Offer("Endless tours", self._watch), *puzzle]

    def _watch(self) -> None:
        self.app.scenes.push(EndlessScene(self.app))

    def _play(self, level: Level[TourSpec]) -> None:
        scene = KnightScene(self.app)
        scene.puzzles.open(level)
        self.app.scenes.push(scene)
