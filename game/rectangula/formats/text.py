"""Helpers that all the formats share, for decoding text, parsing cells and building boards."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from solvers.cells import cells_text, column_name
from solvers.rectangula.board import MAX_SIDE, UNKNOWN, Board, Clue, check_size

MAX_BYTES = 1_000_000
MAX_CELLS = 2_000_000  # the limit for all the boards of one text together
BLANKS = frozenset({"", ".", "-", "_", "--", "__", "..", "*", "·", "•", "□"})
LOOKALIKES = str.maketrans("–—−‘’“”×│┃", "---''\"\"x||", "\ufeff\u200b\u200e\u200f\x1a")
ANSWER_NAME = re.compile("solution|answer|solved|rects|rectangles|moves", re.IGNORECASE)
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


Shape: TypeAlias = tuple[int, int]  # the number of rows, and the number of columns


class Line(NamedTuple):
    """One line of a file, split into words."""

    number: int  # the line number in the file, counted from 1
    words: list[str]  # an empty cell is "", and an empty line has no words

    @property
    def filled(self) -> list[str]:
        """The words that are not empty."""
        return [word for word in self.words if word]


def collect_boards(boards: Iterable[Board]) -> list[Board]:
    """Return the boards as a list. Raise ValueError if together they have too many cells.

    A few characters can describe a large board, so the limit on the file's size is not enough.
    """
    kept, cells = [], 0
    for board in boards:
        kept.append(board)
        if (cells := cells + board.area) > MAX_CELLS:
            raise ValueError(f"the puzzles are over the limit of {MAX_CELLS:,} cells in all")
    return kept


def decode(data: bytes) -> str:
    """Return `data` as text, in whichever encoding fits best. Raise ValueError if it is binary."""
    from charset_normalizer import from_bytes  # imported here so that the program starts faster

    texts = map(str, from_bytes(data, cp_isolation=ENCODINGS, threshold=1))
    # The library's own first choice can turn rows of dots into Chinese characters, so choose the
    # decoding with the most ASCII characters instead.
    text = max(
        texts, key=lambda text: len(re.findall(r"[ -~\n]", text)) - text.count("\0"), default="\0"
    )
    if "\0" in text:
        raise ValueError("this is not a text file")
    return text


def tidy(text: str) -> str:
    """Replace wide digits, curly quotes, unusual spaces and line endings with plain ones."""
    text = unicodedata.normalize("NFKC", text).translate(LOOKALIKES)
    return "\n".join(text.replace("\r\r\n", "\n").splitlines())


def simplify_name(name: str) -> str:
    """Return `name` in lower case, with only its letters and digits."""
    return re.sub(r"[\W_]", "", name.lower())


def check_kind(kind: str) -> None:
    """Raise ValueError unless `kind`, the type of puzzle that a file names, is "shikaku"."""
    if kind != "shikaku":
        raise ValueError(f"this is a {kind[:30]} puzzle, but Rectangula plays only shikaku")


def parse_cell_value(word: str) -> int | None:
    """Parse a cell: return its area, 0 for a blank, UNKNOWN for "?", or None if it is invalid."""
    if word in BLANKS:
        return 0
    if word == "?":
        return UNKNOWN
    # Spreadsheets write 4 as 4.0, 4,00 or 4E+00. Refuse 4,000 and 4.000, which could mean 4000.
    number = re.fullmatch(r"'?\+?([0-9]{1,9})(?:[.,](?:0{1,2}|0{4,}))?", word)
    if number is None and re.fullmatch(r"[0-9](\.[0-9]{1,20})?[eE]\+?0{0,2}[0-8]", word):
        return int(float(word)) if float(word).is_integer() else None
    return int(number[1]) if number else None


def make_cell_error(word: str, place: str) -> ValueError:
    return ValueError(
        f"{place}: {word[:20]!r} is not a cell: write a whole number, ? or a blank such as ."
    )


def read_size(rows: str, cols: str) -> Shape:
    if not re.fullmatch("[0-9]+ [0-9]+", f"{rows} {cols}"):
        raise ValueError("the puzzle needs its rows and its columns, as two whole numbers")
    if max(len(rows), len(cols)) > 9:
        raise ValueError(f"the board is over the limit of {MAX_SIDE} x {MAX_SIDE}")
    check_size(int(rows), int(cols))
    return int(rows), int(cols)


def build_from_cells(rows: int, cols: int, cells: Sequence[int]) -> Board:
    """Return a board built from a flat list of cell values, row after row."""
    check_size(rows, cols)
    clues = tuple(Clue(*divmod(index, cols), area) for index, area in enumerate(cells) if area)
    return Board(rows, cols, clues)


def build_from_lines(lines: Sequence[Line], size: Shape | None = None) -> Board:
    """Return a board with one row for each line, and one cell for each word."""
    rows, cols = size or (len(lines), len(lines[0].words))
    check_size(rows, cols)
    if len(lines) < rows:
        raise ValueError(f"the board ends after {len(lines)} of its {rows} rows")
    cells = []
    for row, (number, words) in enumerate(lines[:rows], 1):
        for col, word in enumerate(words):
            if (value := parse_cell_value(word)) is None:
                raise make_cell_error(word, f"line {number}, column {column_name(col)}")
            cells.append(value)
        if len(words) != cols:
            raise ValueError(f"row {row} (line {number}) has {cells_text(len(words))}, not {cols}")
    return build_from_cells(rows, cols, cells)


def count_blanks_between_clues(board: Board) -> Iterator[tuple[int, int | None]]:
    """Yield (number of blanks before it, area) for each clue, then (remaining blanks, None)."""
    done = 0
    for row, col, area in board.clues:
        index = row * board.cols + col
        yield index - done, area
        done = index + 1
    yield board.area - done, None


def encode_blanks(blanks: int, first: str) -> str:
    """Encode a number of blanks as letters: `first` means one blank, the next letter two, etc."""
    full, rest = divmod(blanks, ord("z") - ord(first) + 1)
    return "z" * full + (chr(ord(first) + rest - 1) if rest else "")
