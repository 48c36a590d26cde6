"""Links to puzz.link and pzv.jp, and the pzprv3 files that those sites save. Nothing is fetched."""

import re
from urllib.parse import unquote

from solvers.cells import cells_text
from solvers.rectangula.board import UNKNOWN, Board, spot_name
from solvers.rectangula.formats.text import (
    board_of,
    cell_value,
    not_a_cell,
    only_one,
    read_size,
    run_letters,
    runs,
)

LINK = re.compile(r"\?(?:\w{1,20}=\w{0,20}&){0,5}([a-z][\w-]{0,30})/([^\s\"'<>`,;)\]&#]*)")
BODY = re.compile(r"(?:v:[^/]*/)?(?:[a-z]+/)?([0-9]+)/([0-9]+)(?:/([^/]*))?")
TOKEN = re.compile(r"([g-z])|([0-9a-f]|-[0-9a-f]{2}|[+=%][0-9a-f]{3})|(\.)|(.)")
PREFIXES = (("", 1, 0), ("-", 2, 0), ("+", 3, 0), ("=", 3, 4096), ("%", 3, 8192))  # digits, added


def read_link(text: str) -> Board | None:
    text = re.sub(r"%2[BF](?![0-9a-f]\b)|%3[DF]", lambda escape: unquote(escape[0]), text)
    link = only_one(text, LINK.finditer(text))
    if link is None:
        return None
    _check_kind(re.sub("_(edit|play)$", "", link[1]))
    parts = BODY.match(link[2])
    if parts is None:
        raise ValueError("the link has no size: it should go on as shikaku/COLS/ROWS/BODY")
    rows, cols = read_size(parts[2], parts[1])
    cells: list[int] = []
    for token in TOKEN.finditer(parts[3] or ""):
        blanks, number, unknown, other = token.groups()
        if other:
            raise ValueError(
                f"{other!r} cannot be read in the link (character {token.start() + 1} of its board)"
            )
        if len(cells) >= rows * cols:
            raise ValueError(f"the link has more than the {rows * cols} cells of its size")
        if blanks:
            cells += [0] * (ord(blanks) - ord("f"))
        elif unknown:
            cells.append(UNKNOWN)
        else:
            added = sum(base for prefix, _, base in PREFIXES if prefix == number[0])
            cells.append(int(number.lstrip("-+=%"), 16) + added)
    return board_of(rows, cols, cells)


def write_link(board: Board) -> str:
    for clue in board.clues:
        if clue.area >= 3 * 4096:
            raise ValueError(f"{spot_name(clue)} is past a link's limit of 12,287: use a grid")
    body = "".join(run_letters(blanks, "g") + _number(area) for blanks, area in runs(board))
    return f"https://puzz.link/p?shikaku/{board.cols}/{board.rows}/{body}"


def _number(area: int | None) -> str:
    if area is None or area == UNKNOWN:
        return "." if area else ""
    return next(
        f"{prefix}{area - base:0{digits}x}"
        for prefix, digits, base in PREFIXES
        if area - base < 16**digits
    )


def read_file(text: str) -> Board | None:
    if not text.lstrip().startswith("pzprv3"):
        return None
    lines = [
        (number, line.strip())
        for number, line in enumerate(re.split("[\n/]", text), 1)
        if line.strip()
    ]
    header = [line for _, line in lines[:4]]
    if len(header) > 1:
        _check_kind(header[1])
    if len(header) < 4 or not all(re.fullmatch("[0-9]+", size) for size in header[2:]):
        raise ValueError("lines 3 and 4 of a pzprv3 file must give its rows and its columns")
    rows, cols = read_size(*header[2:])
    if len(lines) < 4 + rows:
        raise ValueError(f"the pzprv3 file ends after {len(lines) - 4} of its {rows} rows")
    cells = []
    for number, line in lines[4 : 4 + rows]:
        if len(words := line.split()) != cols:
            raise ValueError(
                f"line {number} has {cells_text(len(words))}, but the size says {cols}"
            )
        for word in words:
            if (value := UNKNOWN if word == "-" else cell_value(word)) is None:
                raise not_a_cell(word, f"line {number}")
            cells.append(value)
    return board_of(rows, cols, cells)


def _check_kind(kind: str) -> None:
    if kind != "shikaku":
        raise ValueError(f"this is a {kind[:30]} puzzle, but Rectangula plays only shikaku")
