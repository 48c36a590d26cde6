"""Grids as people type them and spreadsheets save them.

A grid may come with a title, a size, labels and padding. Each is peeled off only when the text
leaves no doubt; a text with two readings is refused.
"""

import re

from solvers.cells import cells_text, column_name
from solvers.rectangula.board import Board, check_size
from solvers.rectangula.formats.rows import Row, split_rows
from solvers.rectangula.formats.text import board_of, cell_value, not_a_cell

Size = tuple[int, int]


def write(board: Board) -> str:
    grid = [[str(cell or ".") for cell in line] for line in board.to_grid()]
    width = max(len(word) for line in grid for word in line)
    lines = [" ".join(word.rjust(width) for word in line) for line in grid]
    if board.cols <= 2:  # the first rows of so narrow a board could pass for a size
        lines.insert(0, f"{board.rows} x {board.cols}")
    return "\n".join(lines)


def read(text: str) -> Board:
    rows, size, titled = _without_heading(split_rows(text))
    rows = _without_labels(_without_padding(rows))
    if not rows:
        raise ValueError("there is no puzzle here: expected a grid, a list, a Tatham ID or a link")
    if size is None:
        rows, size = _without_bare_size(rows)
    rows = _one_cell_per_character(rows, size)
    if titled and size is None:
        rows = _without_spacer(rows)
    _check_is_one_grid(rows)

    cells = []
    cols = len(rows[0].words)
    check_size(len(rows), cols)
    for index, row in enumerate(rows, 1):
        for col, word in enumerate(row.words):
            if (value := cell_value(word)) is None:
                raise not_a_cell(word, f"line {row.line}, column {column_name(col)}")
            cells.append(value)
        if len(row.words) != cols:
            here = f"row {index} (line {row.line}) has {cells_text(len(row.words))}"
            raise ValueError(f"{here}, but row 1 has {cols}")
    if size and not _has_size(rows, size):
        raise ValueError(
            f"the size line says {size[0]} x {size[1]}, but the grid is {len(rows)} x {cols}"
        )
    if size is None:
        _check_no_doubtful_edge(rows, sum(cells))
    return board_of(len(rows), cols, cells)


def _filled(row: Row) -> list[str]:
    return [word for word in row.words if word]


def _has_size(rows: list[Row], size: Size) -> bool:
    return bool(rows) and sorted(size) == sorted((len(rows), len(rows[0].words)))


def _clues_fill(rows: list[Row]) -> bool:
    values = [cell_value(word) or 0 for row in rows for word in row.words]
    return bool(values) and sum(values) == len(values)


def _without_heading(rows: list[Row]) -> tuple[list[Row], Size | None, bool]:
    """Drop the titles above the grid, and read a size such as `6 x 8` among them."""
    size, first = None, 0
    for index, row in enumerate(rows):
        words = _filled(row)
        if stated := re.fullmatch(
            r"(?:size:? ?)?([0-9]{1,9}) ?(?:x|by) ?([0-9]{1,9}):?", " ".join(words).lower()
        ):
            size = int(stated[1]), int(stated[2])
        elif not words:
            continue
        elif not _is_title(row, len(rows[-1].words)):
            break
        first = index + 1
    return rows[first:], size, first > 0


def _is_title(row: Row, grid_width: int) -> bool:
    """A line of words, unless it looks like a row of cells with a slip in it."""
    words = _filled(row)
    cells = [word for word in words if cell_value(word) is not None]
    wordy = any(re.search(r"[^\W\d_]{3}|[^\W\d_\x00-\x7f]|\d{4}-\d\d-\d\d", word) for word in words)
    if (
        len(words) == 1
        and len(re.findall(r"[0-9._-]", words[0])) > len(words[0]) / 2
        and grid_width == 1
    ):
        return False
    looks_like_a_row = len(row.words) == grid_width and (
        not row.words[0] or 2 * len(cells) >= len(words)
    )
    return wordy and not looks_like_a_row


def _without_padding(rows: list[Row]) -> list[Row]:
    """Where blanks are spelled out, wholly empty rows and edge columns are not part of the grid."""
    full = [row for row in rows if _filled(row)]
    if not full:
        return rows
    left = min(row.words.index(_filled(row)[0]) for row in full)
    inner = [row._replace(words=row.words[left : left + len(_filled(row))]) for row in full]
    spelled = any(word and cell_value(word) == 0 for row in full for word in row.words)
    return inner if spelled and all(all(row.words) for row in inner) else rows


def _without_labels(rows: list[Row]) -> list[Row]:
    """Drop a first row of column labels, and a first column of row numbers that goes with it."""
    if len(rows) < 2:
        return rows
    labels, body = _filled(rows[0]), rows[1:]
    count = len(labels)
    lettered = count > 1 and [label.upper() for label in labels] == list(
        map(column_name, range(count))
    )
    numbered = count > 2 and labels in (_counting(0, count), _counting(1, count))
    first_column = [row.words[0] if row.words else "" for row in body]
    indexed = first_column in (_counting(0, len(body)), _counting(1, len(body)))
    if (lettered or numbered) and indexed and len(body[0].words) == count + 1:
        return [row._replace(words=row.words[1:]) for row in body]
    from_zero = numbered and labels[0] == "0" and _clues_fill(body) and not _clues_fill(rows)
    return body if lettered or from_zero else rows


def _counting(first: int, count: int) -> list[str]:
    return [str(first + offset) for offset in range(count)]


def _without_bare_size(rows: list[Row]) -> tuple[list[Row], Size | None]:
    """Read a size written as two numbers, on one line or on two."""
    for lines in (1, 2):
        head, body = rows[:lines], rows[lines:]
        words = [word for row in head for word in _filled(row)]
        if (
            not body
            or len(words) != 2
            or not all(re.fullmatch("[1-9][0-9]{0,2}", word) for word in words)
        ):
            continue
        if any(row.words[: 2 // lines] != _filled(row) for row in head):
            continue
        size = int(words[0]), int(words[1])
        matches = _has_size(_one_cell_per_character(body, size), size)
        whole = _one_cell_per_character(rows, None)
        if len({len(row.words) for row in whole}) > 1:
            if matches or len({len(row.words) for row in body}) == 1 < len(body):
                return body, size
        elif matches:  # the numbers could be the size, or cells of the grid
            if _clues_fill(body) == _clues_fill(whole):
                raise ValueError(
                    f"line {head[0].line} could be a size or a row: "
                    f"write the size above the grid as ROWS x COLS"
                )
            if _clues_fill(body):
                return body, size
    return rows, None


def _one_cell_per_character(rows: list[Row], size: Size | None) -> list[Row]:
    if any(len(row.words) != 1 for row in rows) or (size and _has_size(rows, size)):
        return rows
    return [row._replace(words=list(row.words[0])) for row in rows]


def _without_spacer(rows: list[Row]) -> list[Row]:
    """An empty spreadsheet row under a title may be a spacer, or the grid's first row."""
    for spacers, row in enumerate(rows):
        if (_filled(row) and spacers == 0) or _clues_fill(rows[spacers:]):
            return rows[spacers:]
        if _filled(row):
            break
    raise ValueError(
        f"line {rows[0].line} could be a gap under the title or a row of blanks: remove the title"
    )


def _check_is_one_grid(rows: list[Row]) -> None:
    gaps = [index for index, row in enumerate(rows) if row.after_gap and index > 0]
    if (
        gaps
        and len(gaps) < len(rows) - 1
        and (_clues_fill(rows[: gaps[0]]) or not _clues_fill(rows))
    ):
        line = rows[gaps[0]].line - 1
        raise ValueError(
            f"the empty line {line} splits the grid in two: give one puzzle, without gaps"
        )


def _check_no_doubtful_edge(rows: list[Row], total: int) -> None:
    """Empty last rows or columns may be a spreadsheet's padding, if the clues fill the rest."""
    height, width = len(rows), len(rows[0].words)
    used = [
        (row, col) for row, line in enumerate(rows) for col, word in enumerate(line.words) if word
    ]
    if not used or total == height * width:
        return
    for high in range(max(row for row, _ in used) + 1, height + 1):
        wide, rest = divmod(total, high)
        if not rest and max(col for _, col in used) < wide <= width:
            edge = f"line {rows[high].line}" if high < height else f"column {column_name(wide)}"
            raise ValueError(
                f"{edge} is empty, and the numbers fill the grid without it: "
                "remove it, or write the blanks as 0 to keep it"
            )
