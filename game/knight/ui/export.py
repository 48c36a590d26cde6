"""A finished tour, saved as a picture."""

import io
import math

import pygame

from game.engine.storage.folders import picture_folder
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.export import export
from game.knight.model.game import KnightGame, board_name
from game.knight.ui.view import KnightView
from solvers.search import Task

LONG_SIDE, LARGEST_SQUARE, MARGIN = 1000, 110, 24  # pixels


def save_picture(app: App, game: KnightGame) -> Task[None]:
    quest = game.quest
    square = min(LARGEST_SQUARE, LONG_SIDE // max(quest.rows, quest.cols))
    surface = pygame.Surface((quest.cols * square + 2 * MARGIN, quest.rows * square + 2 * MARGIN))
    canvas = Canvas(surface, 1, app.canvas().theme, app.stamps)
    canvas.fill(canvas.box, "ground")
    view = KnightView(quest, game.path)
    view.labelled = False
    for knight in view.knights:
        knight.leave(seconds=0)  # it would hide the last number
    view.update(math.inf)
    view.draw(canvas, canvas.box.inset(MARGIN))
    while view.moving:
        yield None
        view.draw(canvas, canvas.box.inset(MARGIN))
    yield None
    stem = f"knight-{board_name(quest).replace(' ', '-')}"
    pygame.image.save(surface, picture := io.BytesIO(), "png")
    export(app, picture_folder(app.store), stem, ".png", picture.getvalue())
