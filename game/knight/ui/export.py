"""A finished tour, saved as a picture."""

import pygame

from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.export import export, picture_folder
from game.knight.model.attempt import KnightAttempt, board_name
from game.knight.ui.view import KnightView
from game.playback.ui.picture import encoded, settled_picture

LONG_SIDE, LARGEST_SQUARE, MARGIN = 1000, 110, 24  # pixels


def save_picture(app: App, attempt: KnightAttempt) -> None:
    spec = attempt.spec
    square = min(LARGEST_SQUARE, LONG_SIDE // max(spec.rows, spec.cols))
    surface = pygame.Surface((spec.cols * square + 2 * MARGIN, spec.rows * square + 2 * MARGIN))
    canvas = Canvas(surface, 1, app.canvas().theme, app.surfaces)
    canvas.fill(canvas.box, "ground")
    view = KnightView(spec, attempt.path)
    view.labelled = False
    for knight in view.knights:
        knight.leave(seconds=0)  # it would hide the last number
    picture = settled_picture(canvas, view, lambda: view.draw(canvas, canvas.box.inset(MARGIN)))
    stem = f"knight-{board_name(spec).replace(' ', '-')}"
    export(app, picture_folder(app.store), stem, ".png", encoded(picture, "PNG"))
