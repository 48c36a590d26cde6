"""Several grids in one text, apart by empty lines, titles or sizes; or one grid with gaps in it."""

from game.rectangula.formats import grid
from game.rectangula.formats.data import ANSWER_NAME
from game.rectangula.formats.headings import heading_of, is_title, stated_size
from game.rectangula.formats.readings import Room, room_of
from game.rectangula.formats.rows import Gap, Row, split_rows
from game.rectangula.formats.text import within_limit
from solvers.rectangula.board import Board


def read(text: str) -> list[Board]:
    rows = split_rows(text)
    blocks = _blocks(rows)
    whole = _tried([rows])
    several = _tried(blocks) if len(blocks) > 1 or len(blocks[0]) < len(rows) else None
    if several is None or isinstance(several, ValueError):
        if isinstance(whole, ValueError):
            apart = several and all(block[0].gap is Gap.EMPTY_LINE for block in blocks[1:])
            raise several if apart and several else whole
        return whole
    filling = [room_of(board) is Room.FILLS for board in several]
    apart = all(block[0].gap is Gap.EMPTY_LINE or _has_heading(block) for block in blocks[1:])
    if isinstance(whole, ValueError):
        headed = all(map(_has_heading, blocks)) or all(block[0].gap for block in blocks[1:])
        if all(filling) or (headed and min(map(len, blocks)) > 1):
            return several
        raise whole
    if any(len(block) == 1 for block in blocks) and all(filling):
        pass  # a row of a board often fills itself, so this shows nothing
    elif all(filling):
        return several
    elif room_of(whole[0]) is Room.FILLS or not apart:
        return whole
    elif any(filling):
        return several
    raise ValueError(
        f"the text can be read as one board with an empty line above line {blocks[1][0].line}, or "
        f"as {len(several)} boards: take the empty line out, or write its size above each board"
    )


def _tried(blocks: list[list[Row]]) -> list[Board] | ValueError:
    try:
        return within_limit(map(grid.read, blocks))
    except ValueError as error:
        return error


def _blocks(rows: list[Row]) -> list[list[Row]]:
    """Each block is a heading and rows of cells. Answers, and a note at the end, are left out."""
    double_spaced = all(row.gap is Gap.EMPTY_LINE for row in rows[heading_of(rows).lines + 1 :])
    blocks: list[list[Row]] = [[]]
    cell_rows = 0
    for index, row in enumerate(rows):
        width = (
            len(rows[index - 1].words)
            if cell_rows
            else len(rows[min(index + 1, len(rows) - 1)].words)
        )
        heads = _is_heading(row, width)
        if cell_rows and (heads or (row.gap and not double_spaced)):
            blocks.append([])
            cell_rows = 0
        blocks[-1].append(row)
        if not heads:
            cell_rows += 1
    if len(blocks) > 1 and not cell_rows and blocks[-1][0].gap:
        blocks.pop()
    return [
        blocks[0],
        *(block for block in blocks[1:] if not ANSWER_NAME.match("".join(block[0].words))),
    ]


def _is_heading(row: Row, width: int) -> bool:
    words = row.filled
    is_bare_size = len(row.words) <= 2 < width and all(word.isdigit() for word in words)
    return bool(words) and (is_bare_size or bool(stated_size(row)) or is_title(row, width))


def _has_heading(block: list[Row]) -> bool:
    return _is_heading(block[0], len(block[-1].words))
