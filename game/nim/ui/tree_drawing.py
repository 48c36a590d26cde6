"""Draws Nim's game tree."""

from game.engine.ui.canvas import CENTRE, RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import KEY, KICKER, PADDING, SMALL, Style
from game.nim.model.tree import Node
from game.nim.ui.tree import NimTree, label
from solvers.cells import column_name

SMALLEST_LETTERED = 11  # a node's height
LABELLED_EDGE, ROOMY_EDGE = 46, 62  # an edge's height
ROOMY_UNIT = 32  # from one node to the next; any closer, and two edges' labels would touch


def draw_tree(canvas: Canvas, tree: NimTree, box: Box) -> None:
    canvas.panel(box)
    heading, room = box.inset(PADDING, 10).cut_top(30, gap=0)
    used = canvas.text("GAME TREE", heading.mid_left, KICKER, "dim")
    if canvas.measure(legend := _legend(tree), SMALL) * 0.8 < heading.w - used - 16:
        canvas.text(legend, heading.mid_right, SMALL, "dim", RIGHT, fit=heading.w - used - 16)
    else:
        room = canvas.paragraph(legend, room, SMALL)
    tree.frame(Box(room.x - 10, room.y, room.w - 20, room.h))
    nodes = tree.in_sight()
    with canvas.clipped(tree.camera.box):
        for node in nodes:
            if node.line and (parent := tree.nodes.get(node.line[:-1])):
                _draw_edge(canvas, tree, parent, node)
        for node in nodes:
            _draw_node(canvas, tree, node)
    pointed = tree.node_at(canvas.pointer) or next(
        (n for n in nodes if n.line == tree.cursor), None
    )
    if pointed:
        _draw_position(canvas, tree, pointed, box)


def _legend(tree: NimTree) -> str:
    first, second = tree.setup.in_words
    turns, verdicts = f"round: {first} to move", f"W, L: for {first}"
    if tree.marks:
        return f"{turns} · {verdicts} · dots: remembered · struck out: skipped"
    shapes = f"{turns} · square: {second}"
    return f"{shapes} · {verdicts}" if tree.show_verdicts else shapes


def _line_colour(tree: NimTree) -> str:
    return "place" if tree.marks else "cyan"


def _draw_edge(canvas: Canvas, tree: NimTree, parent: Node, node: Node) -> None:
    start, end = tree.box_of(parent).centre, tree.box_of(node).centre
    accent = ""
    if node.line == tree.planned:
        accent = "yellow"
    elif tree.is_played(node.line):
        accent = _line_colour(tree)
    if node.line == tree.undone:
        canvas.dashed([start, end], "undo", 3, dash=5)
    elif accent:
        canvas.line(start, end, accent, 3.5)
    else:
        canvas.line(start, end, canvas.mix("line", "dim", 0.35))

    across, down = end[0] - start[0], end[1] - start[1]
    is_clear = abs(across) > 30 or (down >= ROOMY_EDGE and tree.camera.unit >= ROOMY_UNIT)
    roomy = len(node.piles) == 1 and len(parent.children) <= 3 and is_clear
    if down >= LABELLED_EDGE and (accent or roomy):
        pile, take = node.line[-1]
        text = f"{column_name(pile)}−{take}" if len(node.piles) > 1 else f"−{take}"
        aside = 6 + canvas.measure(text, KEY) / 2
        beside = start[0] + across / 2 + (aside if across > 1 else -aside), start[1] + down / 2 - 5
        canvas.text(text, beside, KEY, accent or "dim", CENTRE)


def _draw_node(canvas: Canvas, tree: NimTree, node: Node) -> None:
    box, verdict = tree.box_of(node), tree.verdict(node)
    radius = box.h * (0.5 if node.my_turn else 0.15)
    skipped = tree.marks is not None and tree.marks.skipped(node.line)
    tone = {None: "dim", True: "place", False: "undo"}[verdict]
    if node.line == tree.line:
        canvas.rounded(box, _line_colour(tree), radius)
        ink = "on_accent"
    else:
        canvas.rounded(box, "panel" if skipped else "cell", radius)
        canvas.rounded(box, "line" if skipped else tone, radius, 1.2 if verdict is None else 2)
        ink = "dim" if skipped else "ink"
    if box.h < SMALLEST_LETTERED:
        return

    canvas.text(
        label(node.piles), box.centre, Style(box.h * 0.54, "Semibold"), ink, CENTRE, box.w - 4
    )
    if verdict is not None:
        badge, style = (box.right - box.h * 0.03, box.y + box.h * 0.03), Style(box.h * 0.34, "Bold")
        canvas.disc(badge, box.h * 0.24, tone)
        canvas.text("W" if verdict else "L", badge, style, "on_accent", CENTRE)
    x, below = box.centre[0], box.bottom + box.h * 0.2
    if skipped:
        canvas.line((box.x, box.bottom), (box.right, box.y), "dim", 1.5)
    elif tree.marks and node.line in tree.marks.remembered:
        for step in (-1, 0, 1):
            canvas.disc((x + step * box.h * 0.2, below), box.h * 0.07, "yellow")
    elif node.folded:
        canvas.icon("down", (x, below), box.h * 0.36, "dim")


def _draw_position(canvas: Canvas, tree: NimTree, node: Node, room: Box) -> None:
    """A note beside a node, with its sticks."""
    anchor = tree.box_of(node)
    with canvas.clipped(tree.camera.box):
        canvas.rounded(anchor.inset(-4), "ink", 10, border=2)
    width, height = max(190, 54 + 6 * max(node.piles)), 46 + 22 * len(node.piles)
    x = anchor.right + 12 if anchor.right + 12 + width < room.right else anchor.x - 12 - width
    y = min(max(anchor.y, room.y), room.bottom - height)
    note = Box(min(max(x, room.x), room.right - width), y, width, height)
    canvas.rounded(note, "ground", 10)
    canvas.rounded(note, "dim", 10, border=1)
    title, rows = note.inset(14, 10).cut_top(22, gap=4)
    turn = f"{tree.setup.names[0 if node.my_turn else 1]} to move"
    canvas.text(turn if any(node.piles) else "The game is over", title.mid_left, KEY)
    for pile, row in zip(node.piles, rows.rows(len(node.piles), gap=6), strict=True):
        canvas.text(str(pile), row.mid_left, KEY, "dim")
        for index in range(pile):
            canvas.fill(Box(row.x + 26 + 6 * index, row.y, 3, row.h), "wood")
