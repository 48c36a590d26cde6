"""A film as a picture or a GIF. It needs no window."""

from collections.abc import Sequence

import pygame
from PIL import Image

from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Point
from game.engine.ui.surface_cache import SurfaceCache
from game.engine.ui.theme import BODY, TITLE, Theme
from game.engine.ui.widgets.form import Form
from game.playback.ui.picture import encoded, settled_picture
from game.playback.ui.stage import Stage
from game.playback.ui.transport import position_of
from solvers.pauses import allow_pause

SMALLEST_TREE = 640, 420
SLIDE, LARGEST_TREE = (1280, 720), (2000, 1125)
ROUND_THE_TREE = 100, 170  # the margins, the title and the legend
MOST_FRAMES = 300
FASTEST_MS, LAST_MS = 70, 4000


def sample_frames(steps: Sequence[int]) -> list[int]:
    """Every step, or as many as there is room for, evenly apart."""
    last = len(steps) - 1
    gaps = min(last, MOST_FRAMES - 1)
    return [steps[last * gap // max(1, gaps)] for gap in range(gaps + 1)]


def describe_frames(steps: Sequence[int]) -> str:
    if len(steps) <= MOST_FRAMES:
        return f"{len(steps)} frames, one for each step"
    return f"{MOST_FRAMES} frames, sampled from {len(steps) - 1:,} steps"


def _size_for(tree: Point, largest: Point) -> Point:
    """The size of a picture of a tree alone."""
    sides = zip(tree, ROUND_THE_TREE, SMALLEST_TREE, largest, strict=True)
    width, height = (min(max(side + more, least), most) for side, more, least, most in sides)
    return width, height


class FrameRenderer:
    """Draws a copy of a stage. Given `tree_size`, it draws only the tree, in a picture so large."""

    def __init__(
        self, stage: Stage, theme: Theme, scale: int, tree_size: Point | None = None
    ) -> None:
        pygame.font.init()
        self.stage = stage.twin()
        self.stage.is_tree_alone = tree_size is not None
        size = tree_size or stage.picture_size
        surface = pygame.Surface([round(side) * scale for side in size], depth=32)
        self.canvas = Canvas(surface, scale, theme, SurfaceCache())

    def render(self, index: int) -> Image.Image:
        self.stage.playback.seek(index)
        self.stage.catch_up()
        return settled_picture(self.canvas, self.stage, self._draw)

    def _draw(self) -> None:
        canvas, stage = self.canvas, self.stage
        canvas.fill(canvas.box, "ground")
        top, room = canvas.box.inset(14, 12).cut_top(30, gap=8)
        is_finished_tree = stage.is_tree_alone and stage.playback.at_end
        position = "" if is_finished_tree else position_of(stage.playback)
        used = canvas.text(position, top.mid_right, BODY, "dim", RIGHT)
        canvas.text(stage.title, top.mid_left, TITLE, fit=top.w - used - 16)
        form = Form(lambda: None, arrows=False, is_live=False)
        (stage.draw_tree if stage.is_tree_alone else stage.draw)(canvas, form, room)


def make_png(stage: Stage, index: int, theme: Theme) -> bytes:
    return encoded(FrameRenderer(stage, theme, scale=2).render(index), "PNG")


def make_tree_png(stage: Stage, theme: Theme) -> bytes:
    """The tree as it is at the last step that is recorded."""
    tree = stage.tree_size()
    has_labels = tree[0] <= LARGEST_TREE[0]  # dots need no more room than a slide has
    size = _size_for(tree, LARGEST_TREE if has_labels else SLIDE)
    renderer = FrameRenderer(stage, theme, 2, size)
    return encoded(renderer.render(stage.playback.timeline.length), "PNG")


def make_gif(
    stage: Stage, steps: Sequence[int], theme: Theme, *, is_tree_alone: bool = False
) -> bytes:
    """It keeps the film's own pace."""
    size = _size_for(stage.tree_size(), SLIDE) if is_tree_alone else None
    renderer = FrameRenderer(stage, theme, 1, size)
    moments, frames, durations = sample_frames(steps), [], []
    for index in moments:
        frames.append(renderer.render(index).quantize(255, Image.Quantize.FASTOCTREE))
        durations.append(max(FASTEST_MS, round(1000 * renderer.stage.playback.page_seconds()[-1])))
        allow_pause(0.9 * len(frames) / len(moments))
    options = {"append_images": frames[1:], "duration": [*durations[:-1], LAST_MS]}
    return encoded(frames[0], "GIF", save_all=True, loop=0, **options)
