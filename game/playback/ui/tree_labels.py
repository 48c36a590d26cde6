"""Chooses the labels of a tree: the fullest words, at the largest size, with which they all fit."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from game.engine.ui.canvas import Canvas
from game.engine.ui.theme import Style
from game.playback.model.tree import Node, TreeDiagram
from solvers.pauses import allow_pause

NARROWEST_LABEL = 19
READABLE_SIZE = 14  # below it, short labels are better than small letters
HEIGHT, ROOMY_HEIGHT, LEAST_ROW, EASY_ROW = 1.47, 2.1, 1.85, 2.8  # times the size of the text
ROOMY_ROW = 90  # the height from which a row has tall labels


class NodeLabel(NamedTuple):
    """The words on one node, and the size of their box."""

    node: Node[Any]
    text: str
    width: float
    height: float
    style: Style
    room: float  # the width that its neighbours leave it


def choose_labels(
    canvas: Canvas,
    diagram: TreeDiagram[Any],
    places: Sequence[tuple[Node[Any], float]],
    row_height: float,
) -> list[NodeLabel]:
    """`places` are the nodes, each with its room. If no way suits them all, some get no label."""
    sizes = [size for size in diagram.label_sizes if size * LEAST_ROW <= row_height]
    sizes = [size for size in sizes if size * EASY_ROW <= row_height] or sizes[-1:]

    def fit(node: Node[Any], room: float, text: str, size: int) -> NodeLabel | None:
        allow_pause()
        style = Style(size, diagram.label_weight)
        width = max(NARROWEST_LABEL, canvas.measure(text, style) + 10)
        height = round(size * (ROOMY_HEIGHT if row_height >= ROOMY_ROW else HEIGHT))
        label = NodeLabel(node, text, min(width + height / 5, room - 2), height, style, room)
        return label if text and width + 2 <= room else None

    def suits_all(text_of: Callable[[Node[Any]], str], size: int) -> bool:
        gap = 0 if size == sizes[-1] else size * 0.7
        return all(
            room > NARROWEST_LABEL
            and (not text_of(node) or fit(node, room - gap, text_of(node), size))
            for node, room in places
            if node.depth
        )

    if not sizes:
        return []
    ways: list[tuple[Callable[[Node[Any]], str], int]]
    ways = [(diagram.label, size) for size in sizes if size >= READABLE_SIZE]
    for level in range(diagram.short_label_levels):
        ways += [(partial(diagram.short_label, level=level), size) for size in sizes]
    text_of, size = next((way for way in ways if suits_all(*way)), ways[-1])
    labels = (
        fit(node, room, text_of(node), size)
        if node.depth
        else fit(node, room, diagram.label(node), size) or fit(node, room, text_of(node), size)
        for node, room in places
        if room > NARROWEST_LABEL
    )
    return list(filter(None, labels))
