"""The panel that shows a search's code, the lines that are running, and the recursion depth."""

import math
from collections.abc import Sequence
from typing import Any

from game.engine.model.words import count
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import SMALL, TITLE, Style
from game.engine.ui.widgets.card import draw_panel
from game.playback.model.search_code import SearchLines, find_lines_run
from game.playback.model.search_playback import SearchPlayback
from game.playback.model.source import Listing
from game.playback.ui.code import (
    GUTTER,
    ROW_SPACING,
    choose_font,
    columns_in,
    draw_lines,
    draw_rows,
)

MAX_BARS = 32
HELPER_ROWS = 7  # rows reserved for the method that lists the moves
HELPER_CODE = Style(14, "Mono")


def draw_search_code(canvas: Canvas, box: Box, playback: SearchPlayback[Any]) -> None:
    functions = playback.problem.code(playback.recording.strategy)
    search, *others = (Listing.of(function.__code__) for function in functions)
    room = draw_panel(canvas, box, "Code", search.file)
    depth, room = room.cut_bottom(28, gap=4)
    _draw_depth(canvas, depth, playback)
    style = choose_font(canvas, room, search.lines, len(search.lines) + HELPER_ROWS)
    run = find_lines_run(SearchLines.of(search), playback)
    notes = {line: f"{order}. {note}" for order, (line, note) in enumerate(run.items(), 1)}
    columns = columns_in(canvas, room.w - GUTTER, style)
    rows = sum(len(line.wrap_rows(columns)) for line in search.coloured)
    place, room = room.cut_top(rows * style.size * ROW_SPACING, gap=4)
    draw_lines(canvas, place, search, style, 0, notes)
    _draw_helpers(canvas, room, others)


def _draw_helpers(canvas: Canvas, room: Box, listings: Sequence[Listing]) -> None:
    """Draw the functions that list the search's moves, as many as fit in `room`."""
    columns = columns_in(canvas, room.w, HELPER_CODE)
    name, room = room.cut_top(24, gap=2)
    for index, listing in enumerate(listings):
        rows = [row for line in listing.coloured for row in line.wrap_rows(columns)]
        if (height := len(rows) * HELPER_CODE.line_height) > room.h:
            return
        if index == 0:
            canvas.draw_text("It gets its moves from here:", name.mid_left, SMALL, "dim")
            canvas.draw_text(listing.file, name.mid_right, SMALL, "dim", RIGHT)
        place, room = room.cut_top(height)
        draw_rows(canvas, place, rows, HELPER_CODE)


def _draw_depth(canvas: Canvas, box: Box, playback: SearchPlayback[Any]) -> None:
    """Draw the recursion depth as a row of bars. Each bar represents one or more recursive calls.

    The bar of the call that is running now is yellow.
    """
    depth, deepest = len(playback.moment.standing), playback.recording.tree.deepest
    words, bars = box.cut_left(min(300, box.w * 0.6))
    used = canvas.draw_text(f"Depth {depth:,}", words.mid_left, TITLE)
    waiting = f"{count(depth, 'call')} {'waits' if depth == 1 else 'wait'} for this one"
    at = words.x + used + 12, words.centre[1] + 2
    canvas.draw_text(
        waiting if depth else "the first call", at, SMALL, "dim", fit=words.w - used - 12
    )
    calls_per_bar = math.ceil((deepest + 1) / MAX_BARS)
    places = bars.inset(0, 4).columns(max(12, deepest // calls_per_bar + 1), gap=2)
    for index, place in enumerate(places[: deepest // calls_per_bar + 1]):
        running = depth // calls_per_bar
        tone = "yellow" if index == running else "cyan" if index < running else "line"
        canvas.draw_rounded_box(place, tone, 2)
