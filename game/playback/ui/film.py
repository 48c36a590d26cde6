"""A search as a picture or a GIF. It needs no window."""

from collections.abc import Callable
from typing import Any, NamedTuple

import pygame
from PIL import Image

from game.engine.model.words import Remark
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.surface_cache import SurfaceCache
from game.engine.ui.theme import BODY, DARK, LABEL, SMALL, TITLE
from game.playback.model.playback import Pace, Playback
from game.playback.model.recording import Recording
from game.playback.ui.picture import encoded, settled_picture
from game.playback.ui.timeline import Timeline
from game.playback.ui.view import View
from solvers.pauses import allow_pause

SIZE = (720, 640)
MOST_FRAMES = 300
WHOLE_MS, SLOWEST_MS, FASTEST_MS, LAST_MS = 20_000, 500, 70, 2500


class FilmSource(NamedTuple):
    title: str
    recording: Recording[Any]
    view: View  # one of its own
    caption: Callable[[Playback[Any]], Remark]


def frames_of(first: int, last: int) -> list[int]:
    """Every moment, or as many as there is room for, evenly apart."""
    gaps = min(last - first, MOST_FRAMES - 1)
    return [first + (last - first) * gap // max(1, gaps) for gap in range(gaps + 1)]


class FrameRenderer:
    def __init__(self, source: FilmSource, scale: int = 1) -> None:
        pygame.font.init()
        surface = pygame.Surface((SIZE[0] * scale, SIZE[1] * scale), depth=32)
        self.source, self.canvas = source, Canvas(surface, scale, DARK, SurfaceCache())
        self.playback = Playback(source.recording, Pace())
        self.timeline = Timeline(self.playback)

    def render(self, index: int) -> Image.Image:
        self.playback.seek(index)
        self.source.view.show_search(self.playback, 0)
        return settled_picture(self.canvas, self.source.view, self._draw)

    def _draw(self) -> None:
        canvas, (title, recording, view, caption) = self.canvas, self.source
        canvas.fill(canvas.box, "ground")
        top, room = canvas.box.inset(20, 14).cut_top(36, gap=6)
        step = f"step {self.playback.moment.index:,} of {recording.length:,}"
        used = canvas.text(step, top.mid_right, BODY, "dim", RIGHT)
        canvas.text(title, top.mid_left, TITLE, fit=top.w - used - 16)
        panel, board = room.cut_bottom(128)
        view.draw(canvas, board)
        canvas.panel(panel)
        first, rest = panel.inset(20, 10).cut_top(26, gap=0)
        second, self.timeline.box = rest.cut_top(22, gap=8)
        said = caption(self.playback)
        canvas.text(said.title, first.mid_left, LABEL, fit=first.w)
        canvas.text(said.because, second.mid_left, SMALL, "dim", fit=second.w)
        self.timeline.draw(canvas, None)


def png_of(source: FilmSource, index: int) -> bytes:
    picture = FrameRenderer(source, scale=2).render(index)
    return encoded(picture, "PNG")


def gif_of(source: FilmSource, first: int, last: int) -> bytes:
    renderer, moments, frames = FrameRenderer(source), frames_of(first, last), []
    for index in moments:
        picture = renderer.render(index)
        frames.append(picture.quantize(255, Image.Quantize.FASTOCTREE))
        allow_pause(0.9 * len(frames) / len(moments))
    each = max(FASTEST_MS, min(SLOWEST_MS, WHOLE_MS // len(frames)))
    options = {"append_images": frames[1:], "duration": [each] * (len(frames) - 1) + [LAST_MS]}
    return encoded(frames[0], "GIF", save_all=True, loop=0, **options)


def sampling(first: int, last: int) -> str:
    frames = len(frames_of(first, last))
    if frames > last - first:
        return f"{frames} frames, one for each step"
    return f"{frames} frames, sampled from {last - first:,} steps"
