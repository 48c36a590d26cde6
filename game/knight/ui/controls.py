"""The controls for playing the knight's tour: choosing squares, and the More menu."""

from functools import partial

import pygame

from game.engine.model.marks import Kind
from game.engine.ui import actions
from game.engine.ui.actions import Action
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.dialogs.menu import MenuItem
from game.engine.ui.export import export, picture_folder
from game.engine.ui.geometry import Box
from game.knight.model.attempt import BACK, JUMP, KnightAttempt, format_grid, name_board
from game.knight.model.pointing import mark_dots
from game.knight.saves import ONWARD_COUNTS
from game.knight.ui.endless import ENDLESS, EndlessScene
from game.knight.ui.programme import make_tour_subject
from game.knight.ui.view import KnightView
from game.playback.ui.film_scene import SAVE
from game.playback.ui.picture import draw_until_settled, encode_picture
from game.playback.ui.race import RACE, RaceScene
from game.puzzle.ui.controls import CellControls, FreePlay, Host
from solvers.cells import Cell

COUNTS = Action("COUNTS", "c")
LONG_SIDE, LARGEST_SQUARE, MARGIN = 1000, 110, 24  # sizes in a saved picture, in pixels


class KnightControls(CellControls[KnightAttempt, KnightView]):
    """The controls that turn clicks and keys on the board into the knight's moves."""

    def __init__(self, host: Host[KnightAttempt]) -> None:
        super().__init__(host, KnightView(host.attempt.spec, host.attempt.path))

    def home_cell(self) -> Cell:
        return self.attempt.position.square

    def choose(self, square: Cell) -> None:
        """Act on the square that the player chose.

        If it is a legal jump, jump there. If it is already visited, go back to it. Before the first
        jump, any other square may become the start. Otherwise, say why the square is not allowed.
        """
        attempt, spec = self.attempt, self.attempt.spec
        if square in spec.holes or square == attempt.position.square:
            return
        if square in attempt.count_onward_jumps():
            self.play(JUMP, square)
        elif square in attempt.path:
            self.play(BACK, square)
        elif self.host.free and attempt.at_start and not spec.givens:
            self.app.audio.play("place")
            # The start of an attempt cannot change, so make a new attempt.
            self.host.free.begin(KnightAttempt(spec, square))
        else:
            self.app.audio.play("wrong")
            breaks = (
                f"That would be move {attempt.position.length + 1}, which breaks a given number."
            )
            is_a_jump = square in spec.jumps(attempt.position.square)
            self.app.notify(breaks if is_a_jump else "That is not a knight’s jump away.")

    def list_menu_items(self, free: FreePlay[KnightAttempt]) -> list[MenuItem]:
        app, attempt = self.app, self.attempt
        counts = partial(app.change_setting, ONWARD_COUNTS, not app.settings[ONWARD_COUNTS])
        save = partial(self.host.scene.jobs.start, "picture", partial(save_picture, app, attempt))

        def race() -> None:
            free.count_help()
            app.scenes.push(RaceScene(app, make_tour_subject(attempt.spec, attempt.path[0])))

        ask_to_race = partial(free.confirm_then, "The race shows the answer.", RACE, race)

        def copy() -> None:
            app.copy(format_grid(attempt.spec, attempt.path), "Grid of move numbers")

        return [
            MenuItem(free.add_price("The race"), RACE, ask_to_race),
            MenuItem("Endless tours", ENDLESS, lambda: app.scenes.push(EndlessScene(app))),
            MenuItem("Dots for onward jumps", COUNTS, counts),
            MenuItem("Copy the tour", actions.COPY, copy if attempt.finished else None),
            MenuItem("Save it as a picture", SAVE, save if attempt.finished else None),
        ]

    def draw_board(self, canvas: Canvas, box: Box) -> None:
        """Draw the board, with a ring on each square that the knight can jump to."""
        view, onward = self.view, self.attempt.count_onward_jumps() if self.is_live else {}
        marked = {mark.area[:2] for mark in view.marks if mark.kind in (Kind.PIPS, Kind.CROSS)}
        onward = {square: n for square, n in onward.items() if square not in marked}
        if self.app.settings[ONWARD_COUNTS]:
            counted = {
                square: n for square, n in onward.items() if square not in view.written_cells()
            }
            view.marks = [*mark_dots(counted), *view.marks]
        super().draw_board(canvas, box)
        with canvas.clip_to(view.camera.box):
            for square in onward:
                place = view.cell_box(square)
                canvas.draw_disc(
                    place.centre, max(4, place.w * 0.33), "cyan", max(1.5, place.w * 0.03)
                )


def save_picture(app: App, attempt: KnightAttempt) -> None:
    """Save the finished tour as a PNG file."""
    spec = attempt.spec
    square = min(LARGEST_SQUARE, LONG_SIDE // max(spec.rows, spec.cols))
    surface = pygame.Surface((spec.cols * square + 2 * MARGIN, spec.rows * square + 2 * MARGIN))
    canvas = Canvas(surface, 1, app.canvas().theme, app.surfaces)
    canvas.fill(canvas.box, "ground")
    view = KnightView(spec, attempt.path)
    view.labelled = False
    for knight in view.knights:
        knight.leave(seconds=0)  # Remove the knight, which would hide the last move number.
    picture = draw_until_settled(canvas, view, lambda: view.draw(canvas, canvas.box.inset(MARGIN)))
    stem = f"knight-{name_board(spec).replace(' ', '-')}"
    export(app, picture_folder(app.store), stem, ".png", encode_picture(picture, "PNG"))
