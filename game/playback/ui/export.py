"""Draws a recorded search or program as a PNG or a GIF, without opening a window."""

from collections.abc import Sequence

import pygame
from PIL import Image

from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Point
from game.engine.ui.surface_cache import SurfaceCache
from game.engine.ui.theme import BODY, TITLE, Theme
from game.engine.ui.widgets.form import Form
from game.playback.ui.control_bar import format_position
from game.playback.ui.picture import draw_until_settled, encode_picture
from game.playback.ui.stage import Stage
from solvers.pauses import allow_pause

SMALLEST_TREE = 640, 420
SLIDE, LARGEST_TREE = (1280, 720), (2000, 1125)
TREE_MARGINS = 100, 170  # the width and height added for the margins, the title and the legend
MAX_FRAMES = 300
MIN_FRAME_MS, LAST_FRAME_MS = 70, 4000  # how long GIF frames are shown, in milliseconds


def sample_frames(steps: Sequence[int]) -> list[int]:
    """Return the steps to draw: all of them, or an evenly spaced sample if there are too many."""
    last = len(steps) - 1
    gaps = min(last, MAX_FRAMES - 1)
    return [steps[last * gap // max(1, gaps)] for gap in range(gaps + 1)]


def describe_frames(steps: Sequence[int]) -> str:
    if len(steps) <= MAX_FRAMES:
        return f"{len(steps)} frames, one for each step"
    return f"{MAX_FRAMES} frames, sampled from {len(steps) - 1:,} steps"


def _choose_size(tree: Point, largest: Point) -> Point:
    """Return the size of a picture that shows only a tree of this size, limited to `largest`."""
    sides = zip(tree, TREE_MARGINS, SMALLEST_TREE, largest, strict=True)
    width, height = (min(max(side + margin, low), high) for side, margin, low, high in sides)
    return width, height


class FrameRenderer:
    """Draws single steps as images. It uses a copy of `stage`, so the screen does not change.

    If `tree_size` is given, only the tree is drawn, in a picture of that size.
    """

    def __init__(
        self, stage: Stage, theme: Theme, scale: int, tree_size: Point | None = None
    ) -> None:
        pygame.font.init()
        self.stage = stage.make_twin()
        self.stage.is_tree_alone = tree_size is not None
        size = tree_size or stage.picture_size
        surface = pygame.Surface([round(side) * scale for side in size], depth=32)
        self.canvas = Canvas(surface, scale, theme, SurfaceCache())

    def render(self, index: int) -> Image.Image:
        self.stage.playback.seek(index)
        self.stage.catch_up()
        return draw_until_settled(self.canvas, self.stage, self._draw)

    def _draw(self) -> None:
        canvas, stage = self.canvas, self.stage
        canvas.fill(canvas.box, "ground")
        top, room = canvas.box.inset(14, 12).cut_top(30, gap=8)
        is_finished_tree = stage.is_tree_alone and stage.playback.at_end
        position = "" if is_finished_tree else format_position(stage.playback)
        used = canvas.draw_text(position, top.mid_right, BODY, "dim", RIGHT)
        canvas.draw_text(stage.title, top.mid_left, TITLE, fit=top.w - used - 16)
        form = Form(lambda: None, arrows=False, is_live=False)
        (stage.draw_tree if stage.is_tree_alone else stage.draw)(canvas, form, room)


def make_png(stage: Stage, index: int, theme: Theme) -> bytes:
    return encode_picture(FrameRenderer(stage, theme, scale=2).render(index), "PNG")


def make_tree_png(stage: Stage, theme: Theme) -> bytes:
    """Return a PNG of the tree at the last recorded step."""
    tree = stage.tree_size()
    # A tree that is too wide for labels is drawn as dots, which fit in a smaller picture.
    has_labels = tree[0] <= LARGEST_TREE[0]
    size = _choose_size(tree, LARGEST_TREE if has_labels else SLIDE)
    renderer = FrameRenderer(stage, theme, 2, size)
    return encode_picture(renderer.render(stage.playback.timeline.length), "PNG")


def make_gif(
    stage: Stage, steps: Sequence[int], theme: Theme, *, is_tree_alone: bool = False
) -> bytes:
    """Return a GIF of these steps. Each frame lasts about as long as it does on screen."""
    size = _choose_size(stage.tree_size(), SLIDE) if is_tree_alone else None
    renderer = FrameRenderer(stage, theme, 1, size)
    moments, frames, durations = sample_frames(steps), [], []
    for index in moments:
        frames.append(renderer.render(index).quantize(255, Image.Quantize.FASTOCTREE))
        durations.append(
            max(MIN_FRAME_MS, round(1000 * renderer.stage.playback.page_seconds()[-1]))
        )
        allow_pause(0.9 * len(frames) / len(moments))
    options = {"append_images": frames[1:], "duration": [*durations[:-1], LAST_FRAME_MS]}
    return encode_picture(frames[0], "GIF", save_all=True, loop=0, **options)
