"""Draws a view into an image without a window, and encodes the image as a file."""

import io
import math
from collections.abc import Callable
from typing import Any

import pygame
from PIL import Image

from game.engine.ui.canvas import Canvas
from game.engine.ui.jobs import on_a_thread, start_budget
from game.playback.ui.stage import Stage
from game.playback.ui.view import View
from solvers.pauses import allow_pause

PAINT_SECONDS = 0.01  # the time spent painting between two calls of `allow_pause`


def draw_until_settled(
    canvas: Canvas, view: View | Stage, draw: Callable[[], object]
) -> Image.Image:
    """Call `draw` until the view has finished all animation and painting, and return the image."""
    while True:
        view.update(math.inf)
        canvas.has_time = start_budget(PAINT_SECONDS)
        draw()
        allow_pause()
        if not view.moving:
            surface = canvas.surface
            return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def encode_picture(picture: Image.Image, file_type: str, **options: Any) -> bytes:
    """Return the bytes of an image file.

    Encoding runs on a thread, so the window does not freeze.
    """
    data = io.BytesIO()
    on_a_thread(lambda: picture.save(data, file_type, **options))
    return data.getvalue()
