"""A film as a picture or a GIF. It needs no window."""

import pygame
from PIL import Image

from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.surface_cache import SurfaceCache
from game.engine.ui.theme import BODY, DARK, TITLE
from game.engine.ui.widgets.form import Form
from game.playback.ui.picture import encoded, settled_picture
from game.playback.ui.stage import Stage
from game.playback.ui.transport import position_of
from solvers.pauses import allow_pause

SIZE = (1000, 620)
MOST_FRAMES = 300
FASTEST_MS, LAST_MS = 70, 4000


def frames_of(first: int, last: int) -> list[int]:
    """Every moment, or as many as there is room for, evenly apart."""
    gaps = min(last - first, MOST_FRAMES - 1)
    return [first + (last - first) * gap // max(1, gaps) for gap in range(gaps + 1)]


class FrameRenderer:
    def __init__(self, stage: Stage, scale: int = 1) -> None:
        pygame.font.init()
        surface = pygame.Surface((SIZE[0] * scale, SIZE[1] * scale), depth=32)
        self.stage, self.canvas = stage.twin(), Canvas(surface, scale, DARK, SurfaceCache())

    def render(self, index: int) -> Image.Image:
        self.stage.playback.seek(index)
        self.stage.catch_up()
        return settled_picture(self.canvas, self.stage, self._draw)

    def _draw(self) -> None:
        canvas, stage = self.canvas, self.stage
        canvas.fill(canvas.box, "ground")
        top, room = canvas.box.inset(14, 12).cut_top(30, gap=8)
        used = canvas.text(position_of(stage.playback), top.mid_right, BODY, "dim", RIGHT)
        canvas.text(stage.title, top.mid_left, TITLE, fit=top.w - used - 16)
        stage.draw(canvas, Form(lambda: None, arrows=False, is_live=False), room)


def png_of(stage: Stage, index: int) -> bytes:
    return encoded(FrameRenderer(stage, scale=2).render(index), "PNG")


def gif_of(stage: Stage, first: int, last: int) -> bytes:
    """It keeps the film's own pace."""
    renderer, moments, frames, durations = FrameRenderer(stage), frames_of(first, last), [], []
    for index in moments:
        frames.append(renderer.render(index).quantize(255, Image.Quantize.FASTOCTREE))
        durations.append(max(FASTEST_MS, round(1000 * renderer.stage.playback.page_seconds()[-1])))
        allow_pause(0.9 * len(frames) / len(moments))
    options = {"append_images": frames[1:], "duration": [*durations[:-1], LAST_MS]}
    return encoded(frames[0], "GIF", save_all=True, loop=0, **options)


def sampling(first: int, last: int) -> str:
    frames = len(frames_of(first, last))
    if frames > last - first:
        return f"{frames} frames, one for each step"
    return f"{frames} frames, sampled from {last - first:,} steps"
