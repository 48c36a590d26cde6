"""Chooses the text and font size of a tree's labels, so that as many nodes as possible get one."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import starmap
from typing import Any, NamedTuple

from game.engine.ui.canvas import Canvas
from game.engine.ui.theme import Style
from game.playback.model.tree import Node, TreeDiagram
from solvers.pauses import allow_pause

NARROWEST_LABEL = 19
READABLE_SIZE = 14  # below this font size, shorter text is better than a smaller font
# Multiples of the font size: the height of a label, the height of a label in a tall row, and the
# smallest row height that does not look crowded.
HEIGHT, ROOMY_HEIGHT, EASY_ROW = 1.47, 2.1, 2.8
SHORT_SCORE = 0.8  # when label styles are compared, each shortening multiplies the score by this
ROOMY_ROW = 90  # rows of at least this height get tall labels


class NodeLabel(NamedTuple):
    """The text on one node, and the size of its box."""

    node: Node[Any]
    text: str
    width: float
    height: float
    style: Style
    room: float  # the width that is free between the node's neighbours


class Labelling(NamedTuple):
    """One way to label a whole tree: a function that gives each node's text, and a font size."""

    text_of: Callable[[Node[Any]], str]
    size: int
    score: float  # the points for each label that fits; shorter labels get fewer points


def _min_row_height(size: int) -> float:
    """Return the minimum row height for labels of this font size."""
    return size * 2.4 - 8


def choose_labels(
    canvas: Canvas,
    diagram: TreeDiagram[Any],
    places: Sequence[tuple[Node[Any], float]],
    row_height: float,
) -> list[NodeLabel]:
    """Return labels for the nodes, in the longest form and largest font that label the most nodes.

    `places` has each node with its free width. A node with too little width gets no label.
    """
    sizes = [size for size in diagram.label_sizes if _min_row_height(size) <= row_height]
    sizes = [size for size in sizes if size * EASY_ROW <= row_height] or sizes[-1:]

    def fit(node: Node[Any], room: float, text: str, size: int) -> NodeLabel | None:
        allow_pause()
        style = Style(size, diagram.label_weight)
        width = max(NARROWEST_LABEL, canvas.measure(text, style) + 10)
        height = round(size * (ROOMY_HEIGHT if row_height >= ROOMY_ROW else HEIGHT))
        label = NodeLabel(node, text, min(width + height / 5, room - 2), height, style, room)
        return label if text and width + 2 <= room else None

    def rate(labelling: Labelling) -> tuple[bool, float]:
        """Return a sort key: whether every label fits, and the score of the labels that fit."""
        gap = 0 if labelling.size == sizes[-1] else labelling.size * 0.7
        fitting = [
            n for n, room in below if fit(n, room - gap, labelling.text_of(n), labelling.size)
        ]
        return len(fitting) == len(below), len(fitting) * labelling.score

    if not sizes:
        return []
    roomy = [(node, room) for node, room in places if room > NARROWEST_LABEL]
    below = [(node, room) for node, room in roomy if node.depth]
    readable = [size for size in sizes if size >= READABLE_SIZE] or sizes[:1]
    labellings = [Labelling(diagram.label, size, 1) for size in readable]
    for level in range(diagram.short_label_levels):
        text_of = partial(diagram.short_label, level=level)
        labellings += [Labelling(text_of, size, SHORT_SCORE ** (level + 1)) for size in sizes]
    best = max(labellings, key=rate) if len(labellings) > 1 else labellings[0]

    def make_label(node: Node[Any], room: float) -> NodeLabel | None:
        in_full = None if node.depth else fit(node, room, diagram.label(node), best.size)
        return in_full or fit(node, room, best.text_of(node), best.size)

    return list(filter(None, starmap(make_label, roomy)))
