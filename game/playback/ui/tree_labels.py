"""Chooses the labels of a tree: of the ways that label the most nodes, the fullest and largest."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import starmap
from typing import Any, NamedTuple

from game.engine.ui.canvas import Canvas
from game.engine.ui.theme import Style
from game.playback.model.tree import Node, TreeDiagram
from solvers.pauses import allow_pause

NARROWEST_LABEL = 19
READABLE_SIZE = 14  # below it, short labels are better than small letters
HEIGHT, ROOMY_HEIGHT, EASY_ROW = 1.47, 2.1, 2.8  # times the size of the text
SHORT_WORTH = 0.8  # of a label, beside the next longer one
ROOMY_ROW = 90  # the height from which a row has tall labels


class NodeLabel(NamedTuple):
    """The words on one node, and the size of their box."""

    node: Node[Any]
    text: str
    width: float
    height: float
    style: Style
    room: float  # the width that its neighbours leave it


class Way(NamedTuple):
    """One way to label a whole tree."""

    text_of: Callable[[Node[Any]], str]
    size: int
    worth: float  # of one such label


def _least_row(size: int) -> float:
    """Small labels may stand closer together than large ones."""
    return size * 2.4 - 8


def choose_labels(
    canvas: Canvas,
    diagram: TreeDiagram[Any],
    places: Sequence[tuple[Node[Any], float]],
    row_height: float,
) -> list[NodeLabel]:
    """`places` are the nodes, each with its room. One that has too little gets no label."""
    sizes = [size for size in diagram.label_sizes if _least_row(size) <= row_height]
    sizes = [size for size in sizes if size * EASY_ROW <= row_height] or sizes[-1:]

    def fit(node: Node[Any], room: float, text: str, size: int) -> NodeLabel | None:
        allow_pause()
        style = Style(size, diagram.label_weight)
        width = max(NARROWEST_LABEL, canvas.measure(text, style) + 10)
        height = round(size * (ROOMY_HEIGHT if row_height >= ROOMY_ROW else HEIGHT))
        label = NodeLabel(node, text, min(width + height / 5, room - 2), height, style, room)
        return label if text and width + 2 <= room else None

    def rate(way: Way) -> tuple[bool, float]:
        gap = 0 if way.size == sizes[-1] else way.size * 0.7
        fitting = [n for n, room in below if fit(n, room - gap, way.text_of(n), way.size)]
        return len(fitting) == len(below), len(fitting) * way.worth

    if not sizes:
        return []
    roomy = [(node, room) for node, room in places if room > NARROWEST_LABEL]
    below = [(node, room) for node, room in roomy if node.depth]
    readable = [size for size in sizes if size >= READABLE_SIZE] or sizes[:1]
    ways = [Way(diagram.label, size, 1) for size in readable]
    for level in range(diagram.short_label_levels):
        text_of = partial(diagram.short_label, level=level)
        ways += [Way(text_of, size, SHORT_WORTH ** (level + 1)) for size in sizes]
    best = max(ways, key=rate) if len(ways) > 1 else ways[0]

    def label(node: Node[Any], room: float) -> NodeLabel | None:
        in_full = None if node.depth else fit(node, room, diagram.label(node), best.size)
        return in_full or fit(node, room, best.text_of(node), best.size)

    return list(filter(None, starmap(label, roomy)))
