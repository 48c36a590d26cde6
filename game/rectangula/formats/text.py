"""What all the formats share: bytes to tidy text, and the spellings of one cell."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from solvers.cells import cells_text, column_name
from solvers.rectangula.board import MAX_SIDE, UNKNOWN, Board, Clue, check_size

MAX_BYTES = 1_000_000
MAX_CELLS = 2_000_000
BLANKS = frozenset({"", ".", "-", "_", "--", "__", "..", "*", "·", "•", "□"})
LOOKALIKES = str.maketrans("–—−‘’“”×│┃", "---''\"\"x||", "\ufeff\u200b\u200e\u200f\x1a")
ANSWER_NAME = re.compile("solution|answer|solved|rects|rectangles|moves", re.IGNORECASE)
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


Shape: TypeAlias = tuple[int, int]  # rows and columns


class Line(NamedTuple):
    number: int  # in the file, from 1
    words: list[str]  # an empty cell is "", and an empty line has no words

    @property
    def filled(self) -> list[str]:
        return [word for word in self.words if word]


def within_limit(boards: Iterable[Board]) -> list[Board]:
    """A few letters can stand for a large board, so their number has a limit of its own."""
    kept, cells = [], 0
    for board in boards:
        kept.append(board)
        if (cells := cells + board.area) > MAX_CELLS:
            raise ValueError(f"the puzzles are past the limit of {MAX_CELLS:,} cells in all")
    return kept


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import, and not needed to start

    texts = map(str, from_bytes(data, cp_isolation=ENCODINGS, threshold=1))
    # The library ranks by likeness to prose, and so takes rows of dots for Chinese.
    text = max(
        texts, key=lambda text: len(re.findall(r"[ -~\n]", text)) - text.count("\0"), default="\0"
    )
    if "\0" in text:
        raise ValueError("this is not a text file")
    return text


def tidy(text: str) -> str:
    """Undo what editors and keyboards do: wide digits, curly quotes, odd spaces and line ends."""
    text = unicodedata.normalize("NFKC", text).translate(LOOKALIKES)
    return "\n".join(text.replace("\r\r\n", "\n").splitlines())


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def check_kind(kind: str) -> None:
    if kind != "shikaku":
        raise ValueError(f"this is a {kind[:30]} puzzle, but Rectangula plays only shikaku")


def cell_value(word: str) -> int | None:
    """0 for a blank, UNKNOWN for a ?, or the area. None: the word is not a cell."""
    if word in BLANKS:
        return 0
    if word == "?":
        return UNKNOWN
    # Spreadsheets write 4.0, 4,00 and 4E+00. Three zeros could be thousands, so those are refused.
    number = re.fullmatch(r"'?\+?([0-9]{1,9})(?:[.,](?:0{1,2}|0{4,}))?", word)
    if number is None and re.fullmatch(r"[0-9](\.[0-9]{1,20})?[eE]\+?0{0,2}[0-8]", word):
        return int(float(word)) if float(word).is_integer() else None
    return int(number[1]) if number else None


def not_a_cell(word: str, place: str) -> ValueError:
    return ValueError(
        f"{place}: {word[:20]!r} is not a cell: write a whole number, ? or a blank such as ."
    )


def read_size(rows: str, cols: str) -> Shape:
    if not re.fullmatch("[0-9]+ [0-9]+", f"{rows} {cols}"):
        raise ValueError("the puzzle needs its rows and its columns, as two whole numbers")
    if max(len(rows), len(cols)) > 9:
        raise ValueError(f"the board is past the limit of {MAX_SIDE} x {MAX_SIDE}")
    check_size(int(rows), int(cols))
    return int(rows), int(cols)


def board_of(rows: int, cols: int, cells: Sequence[int]) -> Board:
    """A board from its cells in reading order."""
    check_size(rows, cols)
    clues = tuple(Clue(*divmod(index, cols), area) for index, area in enumerate(cells) if area)
    return Board(rows, cols, clues)


def board_of_lines(lines: Sequence[Line], size: Shape | None = None) -> Board:
    """Each line is a row, and each of its words a cell."""
    rows, cols = size or (len(lines), len(lines[0].words))
    check_size(rows, cols)
    if len(lines) < rows:
        raise ValueError(f"the board ends after {len(lines)} of its {rows} rows")
    cells = []
    for row, (number, words) in enumerate(lines[:rows], 1):
        for col, word in enumerate(words):
            if (value := cell_value(word)) is None:
                raise not_a_cell(word, f"line {number}, column {column_name(col)}")
            cells.append(value)
        if len(words) != cols:
            raise ValueError(f"row {row} (line {number}) has {cells_text(len(words))}, not {cols}")
    return board_of(rows, cols, cells)


def runs(board: Board) -> Iterator[tuple[int, int | None]]:
    """Each clue's area with the number of blanks before it; last, the blanks left and None."""
    done = 0
    for row, col, area in board.clues:
        index = row * board.cols + col
        yield index - done, area
        done = index + 1
    yield board.area - done, None


def run_letters(blanks: int, first: str) -> str:
    """Blanks as letters, where `first` is one blank and z is the longest run."""
    full, rest = divmod(blanks, ord("z") - ord(first) + 1)
    return "z" * full + (chr(ord(first) + rest - 1) if rest else "")
