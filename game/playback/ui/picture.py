"""Drawing a view without a window, and encoding the result."""

import io
import math
from collections.abc import Callable
from typing import Any

import pygame
from PIL import Image

from game.engine.ui.canvas import Canvas
from game.engine.ui.jobs import budget, on_a_thread
from game.playback.ui.stage import Stage
from game.playback.ui.view import View
from solvers.pauses import allow_pause

PAINT_SECONDS = 0.01  # between two chances to pause


def settled_picture(canvas: Canvas, view: View | Stage, draw: Callable[[], object]) -> Image.Image:
    """What `draw` shows once the view has stopped moving. A large board is painted in parts."""
    while True:
        view.update(math.inf)
        canvas.has_time = budget(PAINT_SECONDS)
        draw()
        allow_pause()
        if not view.moving:
            surface = canvas.surface
            return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def encoded(picture: Image.Image, file_type: str, **options: Any) -> bytes:
    data = io.BytesIO()
    on_a_thread(lambda: picture.save(data, file_type, **options))
    return data.getvalue()
