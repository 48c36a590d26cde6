"""The front page of a puzzle, which suggests what to play next and offers other choices."""

from functools import partial
from typing import Any, Generic, TypeVar

from game.engine.content import HelpPage, help_page
from game.engine.storage.document import DAMAGE
from game.engine.ui import actions
from game.engine.ui.actions import Action, Commands, Dropped, Event
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.dialogs.menu import MenuItem, add_menu_commands
from game.engine.ui.geometry import Box
from game.engine.ui.scene import Scene
from game.engine.ui.theme import BODY, KEY, PANEL_GAP, PANEL_RADIUS, TITLE, Paint, Style
from game.engine.ui.widgets.buttons import Button
from game.engine.ui.widgets.card import draw_panel
from game.puzzle.model.attempt import Attempt
from game.puzzle.model.levels import Level
from game.puzzle.ui.attempt_scene import NEW, OPEN_SHELF
from game.puzzle.ui.levels_dialog import LEVELS, LevelsDialog
from game.puzzle.ui.puzzle import Puzzle, Tile
from game.puzzle.ui.puzzle_scene import PuzzleScene, make_level_scene
from game.puzzle.ui.shelf_dialog import ShelfDialog

A = TypeVar("A", bound=Attempt[Any])

# This action needs no key, because its button has the focus and Enter presses that button.
SUGGESTION = Action("SUGGESTION", "")
NEXT_LEVEL = Action("NEXT_LEVEL", "x")
MAX_SIZE, TILES_WIDTH = (1400, 1300), 400


class TileButton(Button):
    """A large button with a title, a line of detail, and its shortcut key."""

    radius = PANEL_RADIUS

    def __init__(self, plain: Button, detail: str) -> None:
        super().__init__(plain.label, plain.on_click, plain.key, name=plain.name)
        self.detail = detail

    def draw_face(self, canvas: Canvas, paint: Paint, faint: Paint) -> None:
        room = self.box.inset(24, 0)
        x, y = room.mid_left
        canvas.draw_text(self.key, room.mid_right, KEY, faint, RIGHT)
        canvas.draw_text(self.label, (x, y - 14), TITLE, paint, fit=room.w - 24)
        canvas.draw_text(self.detail, (x, y + 16), BODY, faint, fit=room.w - 24)


class FrontScene(Scene, Generic[A]):
    """The first screen of a puzzle: a large suggestion of what to play next, and a few buttons."""

    is_menu = True

    def __init__(self, puzzle: Puzzle[A]) -> None:
        super().__init__(puzzle.app)
        self.puzzle, self.help = puzzle, puzzle.help + "-front"
        self.on_top()

    def on_top(self) -> None:
        """Suggest the first that exists: an unfinished attempt, the next level, or a new board."""
        puzzle, self.form.focus = self.puzzle, SUGGESTION.name
        self._stars, self._progress = self.app.store.reload(puzzle.stars), puzzle.progress()
        self._level, self._slots = (
            puzzle.levels().find_next_level(self._stars),
            puzzle.shelf.unfinished(),
        )
        shown = self._load_unfinished()
        self._is_resuming = shown is not None
        if shown:
            resume = partial(self._resume, next(iter(self._slots)))
            self._suggestion = Tile(shown.title, shown.progress, SUGGESTION, resume)
        elif level := self._level:
            shown = level.make()
            self._suggestion = Tile(
                level.name, _describe_level(level, shown), SUGGESTION, partial(self._open, level)
            )
        else:
            shown = puzzle.first_attempt()
            self._suggestion = Tile(
                "Every level is done", "Try a board of your own.", SUGGESTION, self._choose_new
            )
        self.tiles = self._make_tiles()
        self._view = puzzle.view(shown)
        self._view.show_attempt(shown)
        self._view.labelled = False

    def _load_unfinished(self) -> A | None:
        """Return the most recent unfinished attempt, or None if it is missing or damaged."""
        try:
            return self.puzzle.saves.make_attempt(next(iter(self._slots.values())))
        except (StopIteration, *DAMAGE):  # `Shelf.take` reports a damaged attempt when it is opened
            return None

    def _begin(self, attempt: A) -> None:
        self.app.scenes.push(PuzzleScene(self.puzzle, attempt))

    def _open(self, level: Level[A]) -> None:
        self.app.scenes.push(make_level_scene(self.puzzle, level))

    def _resume(self, slot_id: str) -> None:
        # `take` makes this attempt the most recent, and PuzzleScene opens the most recent one.
        if self.puzzle.shelf.take(slot_id):
            self.app.scenes.push(PuzzleScene(self.puzzle))
        else:
            self.on_top()

    def _choose_level(self) -> None:
        self.app.scenes.push(LevelsDialog(self.puzzle, self._open))

    def _choose_new(self) -> None:
        self.puzzle.choose_new(None, self._begin)

    def _open_shelf(self) -> None:
        shelf, picture = self.puzzle.shelf, self.puzzle.thumbnail
        self.app.scenes.push(ShelfDialog(self.app, shelf, "", self._resume, shelf.delete, picture))

    def _make_tiles(self) -> list[Tile]:
        tiles = [
            *self.puzzle.list_tiles(self._begin),
            Tile("Levels", self.puzzle.levels().summary(self._stars), LEVELS, self._choose_level),
            Tile("New", "Choose the board yourself", NEW, self._choose_new),
        ]
        if self._is_resuming and (level := self._level):
            tiles.insert(
                0, Tile(level.name, "Your next level", NEXT_LEVEL, partial(self._open, level))
            )
        return tiles

    def commands(self) -> Commands:
        shelf = MenuItem(
            f"The shelf: {len(self._slots):,} unfinished", OPEN_SHELF, self._open_shelf
        )
        return {
            **super().commands(),
            NEXT_LEVEL: partial(self._open, self._level) if self._level else None,
            **add_menu_commands(self.app, [shelf, *self.puzzle.front_menu(self._begin)]),
            **{tile.action: tile.command for tile in (self._suggestion, *self.tiles)},
        }

    def handle(self, event: Event) -> bool:
        if isinstance(event, Dropped):
            return self.puzzle.receive(event, self._begin)
        return super().handle(event)

    def help_page(self) -> HelpPage:
        own, shared = help_page(self.help), help_page("puzzle/front")
        return own._replace(rules=[*own.rules, *shared.rules], keys=[*shared.keys, *own.keys])

    @property
    def moving(self) -> bool:
        return super().moving or self._view.moving

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._view.update(self.app.animation_seconds(seconds))

    def draw(self, canvas: Canvas) -> None:
        room = self.draw_header(canvas, self.puzzle.title, self._progress)
        room = Box.around(room.centre, min(room.w, MAX_SIZE[0]), min(room.h, MAX_SIZE[1]))
        if room.h > room.w:
            side, main = room.cut_bottom(500, PANEL_GAP)
        else:
            side, main = room.cut_right(TILES_WIDTH, PANEL_GAP)
        self._draw_suggestion(canvas, main)
        more, side = side.cut_bottom(48, PANEL_GAP)
        for tile, box in zip(self.tiles, side.rows(len(self.tiles)), strict=True):
            self.form.show(
                canvas, TileButton(self.button(tile.title, tile.action), tile.detail), box
            )
        self.form.show(canvas, self.button("More", actions.MENU), more)

    def _draw_suggestion(self, canvas: Canvas, box: Box) -> None:
        kicker = "Continue" if self._is_resuming else "Next" if self._stars else "Start here"
        room = draw_panel(canvas, box, kicker, tone="cyan")
        foot, picture = room._replace(h=room.h - 10).cut_bottom(64, gap=18)
        self._view.draw(canvas, picture)
        place, words = foot.cut_right(200, gap=20)
        title, detail = words.cut_top(36, gap=2)
        canvas.draw_text(self._suggestion.title, title.mid_left, Style(27, "Bold"), fit=title.w)
        canvas.draw_text(self._suggestion.detail, detail.mid_left, BODY, "dim", fit=detail.w)
        button = self.button("Continue" if self._is_resuming else "Play", SUGGESTION, "cyan")
        button.key = "Enter"
        self.form.show(canvas, button, place.inset(0, 5))


def _describe_level(level: Level[A], attempt: A) -> str:
    if level.lesson:
        return "Learn it by playing, in a minute or two"
    return f"{level.chapter} · {attempt.setting}"
