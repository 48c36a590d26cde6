"""What all the formats share: bytes to tidy text, and the spellings of one cell."""

import codecs
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from solvers.cells import cells_text
from solvers.rectangula.board import MAX_SIDE, UNKNOWN, Board, Clue, check_size

MAX_BYTES = 1_000_000
MAX_CELLS = 2_000_000
BLANKS = frozenset({"", ".", "-", "_", "--", "__", "..", "*", "·", "•", "□"})
LOOKALIKES = str.maketrans("–—−‘’“”×│┃", "---''\"\"x||", "\ufeff\u200b\u200e\u200f\x1a")
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def within_limit(boards: Iterable[Board]) -> list[Board]:
    """A few letters can stand for a large board, so their number has a limit of its own."""
    kept, cells = [], 0
    for board in boards:
        kept.append(board)
        if (cells := cells + board.area) > MAX_CELLS:
            raise ValueError(f"the puzzles are past the limit of {MAX_CELLS:,} cells in all")
    return kept


def decode(source: str | bytes) -> str:
    if len(source) > MAX_BYTES:
        raise ValueError("the text is past the limit of 1 MB")
    if isinstance(source, str):
        return source
    if source.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValueError("this is a workbook or an archive, not text: save the sheet as CSV")
    encodings = [name for mark, name in MARKS if source.startswith(mark)]
    if not encodings and b"\0" in source:  # UTF-16 without its mark has a zero in every pair
        encodings = ["utf-16-be" if source[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            text = source.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise ValueError("this is not a text file")


def tidy(text: str) -> str:
    """Undo what editors and keyboards do: wide digits, curly quotes, odd spaces and line ends."""
    text = unicodedata.normalize("NFKC", text).translate(LOOKALIKES)
    return "\n".join(text.replace("\r\r\n", "\n").splitlines())


def check_kind(kind: str) -> None:
    if kind != "shikaku":
        raise ValueError(f"this is a {kind[:30]} puzzle, but Rectangula plays only shikaku")


def cell_value(word: str) -> int | None:
    """0 for a blank, UNKNOWN for a ?, or the area. None: the word is not a cell."""
    if word in BLANKS:
        return 0
    if word.isascii() and word.isdigit() and len(word) <= 9:
        return int(word)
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


def read_size(rows: str, cols: str) -> tuple[int, int]:
    if max(len(rows), len(cols)) > 9:
        raise ValueError(f"the board is past the limit of {MAX_SIDE} x {MAX_SIDE}")
    check_size(int(rows), int(cols))
    return int(rows), int(cols)


def board_of(rows: int, cols: int, cells: Sequence[int]) -> Board:
    """A board from its cells in reading order."""
    check_size(rows, cols)
    clues = tuple(Clue(*divmod(index, cols), area) for index, area in enumerate(cells) if area)
    return Board(rows, cols, clues)


def board_of_lines(lines: Iterable[tuple[int, str]], rows: int, cols: int, unknown: str) -> Board:
    """A board of a known size, from numbered lines with spaces between their cells."""
    cells = []
    for number, line in lines:
        if len(words := line.split()) != cols:
            raise ValueError(
                f"line {number} has {cells_text(len(words))}, but the size says {cols}"
            )
        for word in words:
            if (value := UNKNOWN if word == unknown else cell_value(word)) is None:
                raise not_a_cell(word, f"line {number}")
            cells.append(value)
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
