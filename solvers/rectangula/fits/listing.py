"""Lists every rectangle that each clue could have, before any reasoning.

A *fit* is a rectangle on the board that contains exactly one clue, and has that clue's area.

A fit is packed into one integer, with a byte each for its row, column, width and height. Fits that
differ only in their row (or column) are then a `range`, which is much quicker to make than tuples.
"""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from solvers.pauses import allow_pause
from solvers.rectangula.board import (
    UNKNOWN,
    Board,
    Bounds,
    Clue,
    Rect,
    cells_of,
    contains,
    overlap,
    shapes,
)

Packed: TypeAlias = int
ROW, COL, WIDTH = 1 << 24, 1 << 16, 1 << 8
CLUES_PER_PAUSE = 64


def unpack_fits(fit: Packed) -> Bounds:
    row, col, width, height = fit.to_bytes(4)
    return row, col, width, height


def find_fits(board: Board, drawn: Sequence[Rect] = ()) -> list[list[Packed]]:
    """List each clue's possible rectangles. The edges of `drawn` are also tried for "?" clues."""
    rows, cols, clues = board
    # Each row and each column is an integer with a bit for each clue, and one for the board's edge.
    in_row, in_col = [1 << cols] * rows, [1 << rows] * cols
    for row, col, _ in clues:
        in_row[row] |= 1 << col
        in_col[col] |= 1 << row
    shapes_of = {area: shapes(area, rows, cols) for area in {clue.area for clue in clues}}

    found: list[list[Packed]] = []
    for row, col, area in clues:
        # A clue's rectangle lies between the nearest other clues in the same row and column.
        across, down = in_row[row], in_col[col]
        before = (1 << col) - 1
        first_col = (across & before).bit_length()
        first_row = (down & ((1 << row) - 1)).bit_length()
        across >>= col + 1
        down >>= row + 1
        end_col = col + (across & -across).bit_length()
        end_row = row + (down & -down).bit_length()

        fits: list[Packed] = []
        for width, height in shapes_of[area]:
            left_min, left_max = col - width + 1, end_col - width
            if left_min < first_col:  # min() and max() would double the time of this loop
                left_min = first_col
            if left_max > col:
                left_max = col
            if left_min > left_max:
                continue
            top = row - height + 1
            if top < first_row:
                top = first_row
            last_top = end_row - height
            if last_top > row:
                last_top = row
            shape = width * WIDTH + height
            if width == 1:
                first = top * ROW + col * COL + shape
                fits += range(first, first + (last_top + 1 - top) * ROW, ROW)
                continue
            while top <= last_top:
                left, last_left = left_min, left_max
                if height > 1:  # clues in the other rows may narrow the range of columns
                    others = 0
                    for line in in_row[top : top + height]:
                        others |= line
                    beyond = others >> (col + 1)
                    if (first := (others & before).bit_length()) > left:
                        left = first
                    if (last := col + (beyond & -beyond).bit_length() - width) < last_left:
                        last_left = last
                if left == last_left:
                    fits.append(top * ROW + left * COL + shape)
                elif left < last_left:
                    first = top * ROW + shape
                    fits += range(first + left * COL, first + last_left * COL + 1, COL)
                top += 1
        found.append(fits)
        if len(found) % CLUES_PER_PAUSE == 0 or area > 100:
            allow_pause()

    if UNKNOWN in shapes_of:
        _add_unknown_fits(board, found, in_row, drawn)
    return found


def filter_by_notes(notes: Sequence[Rect], fits_of: list[list[Packed]]) -> list[list[Packed]]:
    """Remove each rectangle that covers only a part of one of `notes`.

    A note is a box of cells that the player has marked as belonging to one clue.
    """
    note_at = {cell: note for note in notes for cell in cells_of(note)}

    def agrees(rect: Rect) -> bool:
        if rect.area < len(notes):
            met = {note_at[cell] for cell in cells_of(rect) if cell in note_at}
        else:
            met = {note for note in notes if overlap(note, rect)}
        return all(contains(rect, note) for note in met)

    kept = []
    for fits in fits_of:
        kept.append([fit for fit in fits if agrees(Rect(*unpack_fits(fit)))])
        allow_pause()
    return kept


def _add_unknown_fits(
    board: Board, found: list[list[Packed]], in_row: list[int], drawn: Sequence[Rect]
) -> None:
    """Add to `found` the rectangles of each "?" clue, which may have any area that is left.

    To save time, an edge is tried only if it is in line with an edge of the board, of a clue's
    cell, or of another clue's rectangle. Any other edge can be moved to such a line, and the board
    stays solved.
    """
    anchors: list[Bounds] = [(row, col, 1, 1) for row, col, _ in board.clues]
    anchors += [unpack_fits(fit) for fits in found for fit in fits] + list(drawn)
    anchors.append(board.whole)
    row_edges = sorted({edge for top, _, _, high in anchors for edge in (top, top + high)})
    col_edges = sorted({edge for _, left, wide, _ in anchors for edge in (left, left + wide)})
    largest = board.area - board.clue_total - (board.unknowns - 1)
    smallest = largest if board.unknowns == 1 else 1
    for clue, fits in zip(board.clues, found, strict=True):
        if clue.area != UNKNOWN:
            continue
        col = clue.col
        for top, height, first_col, end_col in _find_free_bands(clue, in_row, row_edges):
            lefts = [edge for edge in col_edges if first_col <= edge <= col]
            rights = [edge for edge in col_edges if col < edge <= end_col]
            fits += [
                top * ROW + left * COL + (right - left) * WIDTH + height
                for left in lefts
                for right in rights
                if smallest <= (right - left) * height <= largest
            ]
            allow_pause()


def _find_free_bands(clue: Clue, in_row: list[int], edges: list[int]) -> Iterator[tuple[int, ...]]:
    """Yield (top, height, first column, end column) for each range of rows around `clue`.

    In those rows, the range of columns contains no other clue.
    """
    row, col, _ = clue
    for top in reversed([edge for edge in edges if edge <= row]):
        for bottom in (edge for edge in edges if edge > row):
            others = 0
            for index in range(top, bottom):
                others |= in_row[index] ^ (1 << col if index == row else 0)
            if others >> col & 1:
                break
            beyond = others >> col + 1
            first_col = (others & ((1 << col) - 1)).bit_length()
            yield top, bottom - top, first_col, col + (beyond & -beyond).bit_length()
