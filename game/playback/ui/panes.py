"""The source of the running call, and the calls that are waiting for it."""

import contextlib
import io
import keyword
import tokenize
from collections.abc import Iterator
from pathlib import PurePath

from game.engine.model.words import count, printable
from game.engine.ui.canvas import RIGHT, Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.theme import KEY, KICKER, SMALL, Style
from game.playback.model.calls import Function
from game.playback.model.recording import Moment

CODE = Style(16)
ROW_HEIGHT, SPACE_WIDTH = 22, 5.5
TOKEN_COLOURS = {tokenize.COMMENT: "dim", tokenize.STRING: "green", tokenize.NUMBER: "yellow"}


def draw_pane(canvas: Canvas, box: Box, heading: str, aside: str = "") -> Box:
    """Return the room inside it."""
    canvas.panel(box)
    top, room = box.inset(20, 10).cut_top(24, gap=2)
    used = canvas.text(heading, top.mid_left, KICKER, "dim")
    canvas.text(aside, top.mid_right, SMALL, "dim", RIGHT, fit=top.w - used - 12)
    return room


def draw_code(canvas: Canvas, box: Box, function: Function | None, line: int, tone: str) -> None:
    aside = f"{function.name}() in {PurePath(function.file).name}" if function else ""
    room = draw_pane(canvas, box, "CODE", printable(aside))
    if function is None or not function.source:
        why = "Python has no source for this function." if function else "No call has begun."
        canvas.paragraph(why, room)
        return
    rows = int(room.h // ROW_HEIGHT)
    lit = line - function.first_line
    # It turns half a page at a time, so that the text does not jump at every step.
    half = max(1, rows // 2)
    top = max(0, min((lit - half // 2) // half * half, len(function.source) - rows))
    for index, text in enumerate(function.source[top : top + rows], top):
        row, room = room.cut_top(ROW_HEIGHT, gap=0)
        if index == lit:
            # A stronger tint would drown the colours of the code.
            canvas.rounded(row.inset(-12, 0), canvas.mix("panel", tone, 0.12), 6)
            canvas.rounded(row.inset(-12, 0), tone, 6, border=1.5)
        gutter, row = row.cut_left(26, gap=14)
        number = str(function.first_line + index)
        canvas.text(number, gutter.mid_right, SMALL, tone if index == lit else "dim", RIGHT)
        _draw_line(canvas, row, printable(text), function.name)


def _draw_line(canvas: Canvas, row: Box, text: str, function: str) -> None:
    x = row.x + SPACE_WIDTH * (len(text) - len(text.lstrip()))
    for token, paint in _coloured(text.strip()[:200], function):
        if x + canvas.measure(token, CODE) > row.right - 14:
            token = cut_to_fit(canvas, token + "…", row.right - x, CODE)
            canvas.text(token, (x, row.centre[1]), CODE, paint)
            return
        x += canvas.text(token, (x, row.centre[1]), CODE, paint)


def _coloured(text: str, function: str) -> Iterator[tuple[str, str]]:
    """The parts of one line, each with its colour."""
    done = 0
    with contextlib.suppress(tokenize.TokenError, SyntaxError):  # a line may end inside brackets
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            paint = TOKEN_COLOURS.get(token.type) or ("cyan" if token.string == function else "")
            if paint := "magenta" if keyword.iskeyword(token.string) else paint:
                yield text[done : token.start[1]], "ink"
                yield token.string, paint
                done = token.end[1]
    yield text[done:], "ink"


def cut_to_fit(canvas: Canvas, text: str, width: float, style: Style) -> str:
    while len(text) > 1 and (full := canvas.measure(text, style)) > width:
        text = text[: max(0, min(len(text) - 2, int(len(text) * width / full)))] + "…"
    return text


def draw_stack(canvas: Canvas, box: Box, moment: Moment) -> None:
    call, line = moment.call, moment.line
    room = draw_pane(canvas, box, "CALL STACK", count(call.depth if call else 0, "call"))
    row, room = room.cut_top(ROW_HEIGHT, gap=0)
    if moment.returned:
        ended, outcome = moment.returned
        tone = "undo" if outcome.raised or not outcome.outcome else "dim"
        _draw_call(canvas, row, str(ended.began), "dim", str(outcome), tone)
    while call and room.h >= ROW_HEIGHT:
        row, room = room.cut_top(ROW_HEIGHT, gap=0)
        if room.h < ROW_HEIGHT and call.parent and call is not moment.call:
            canvas.text(f"and {call.depth:,} more", row.mid_left, SMALL, "dim")
            return
        if call is moment.call:
            canvas.rounded(row.inset(-12, 0), "button", 6)
        paint = "ink" if call is moment.call else "dim"
        _draw_call(canvas, row, str(call.began), paint, f"line {line}", "dim")
        line, call = call.began.from_line, call.parent


def _draw_call(canvas: Canvas, row: Box, call: str, paint: str, aside: str, tone: str) -> None:
    used = canvas.text(aside, row.mid_right, KEY, tone, RIGHT, fit=row.w / 2)
    canvas.text(cut_to_fit(canvas, call, row.w - used - 12, CODE), row.mid_left, CODE, paint)
