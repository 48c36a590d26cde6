"""Links to puzz.link and pzv.jp, and the pzprv3 files that those sites save. Nothing is fetched."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from game.rectangula.formats.text import (
    board_of,
    board_of_lines,
    check_kind,
    read_size,
    run_letters,
    runs,
)
from solvers.rectangula.board import UNKNOWN, Board, spot_name

LINK = re.compile(r"\?(?:\w{1,20}=\w{0,20}&){0,5}([a-z][\w.-]{0,30})/([^\s\"'<>`,;)\]&#]*+)")
BODY = re.compile(r"(?:v:[^/]*/)?(?:[a-z]+/)?([0-9]+)/([0-9]+)(?:/([^/]*))?")
TOKEN = re.compile(r"([g-z])|([0-9a-f]|-[0-9a-f]{2}|[+=@%][0-9a-f]{3}|\*[0-9a-f]{4})|(\.)|(.)")
# A number's prefix, its digits, what is added to them, and the first number that is too large.
PREFIXES = (
    ("", 1, 0, 16),
    ("-", 2, 0, 256),
    ("+", 3, 0, 4096),
    ("=", 3, 4096, 8192),
    ("@", 3, 8192, 12_240),
    ("*", 4, 12_240, 77_776),
)
ADDED = {prefix: added for prefix, _, added, _ in PREFIXES} | {"%": 8192}  # % is an older @


def links_in(text: str) -> Iterator[tuple[int, Board]]:
    """Each link's place in the text, and its board."""
    for word in re.finditer(r"\S++", text):
        if "?" not in word[0] and "%3F" not in word[0]:
            continue
        plain = re.sub(
            r"%2[BF](?![0-9a-f]\b)|%3[DF]|%2A", lambda escape: unquote(escape[0]), word[0]
        )
        for link in LINK.finditer(plain):
            kind, rest = re.sub("_(edit|play)$", "", link[1]), link[2]
            if kind.startswith("pzprv3"):  # from the Duplicate menu
                yield word.start(), _board_of_file(unquote(f"{kind}/{rest}"))
            elif kind == "shikaku" or BODY.match(rest):
                check_kind(kind)
                yield word.start(), _board_of_link(rest)


def _board_of_link(rest: str) -> Board:
    parts = BODY.match(rest)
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
            cells.append(int(number.lstrip("-+=@%*"), 16) + ADDED.get(number[0], 0))
    return board_of(rows, cols, cells)


def write_link(board: Board) -> str:
    for clue in board.clues:
        if clue.area > 77_775:
            raise ValueError(f"{spot_name(clue)} is past a link's limit of 77,775: use a grid")
    body = "".join(run_letters(blanks, "g") + _number(area) for blanks, area in runs(board))
    if body.endswith("."):  # or it would be taken for the end of a sentence
        body += "/"
    return f"https://puzz.link/p?shikaku/{board.cols}/{board.rows}/{body}"


def _number(area: int | None) -> str:
    if area is None or area == UNKNOWN:
        return "." if area else ""
    return next(
        f"{prefix}{area - added:0{digits}x}"
        for prefix, digits, added, too_large in PREFIXES
        if area < too_large
    )


def read_file(text: str) -> list[Board] | None:
    if not text.lstrip().startswith("pzprv3"):
        return None
    return [_board_of_file("pzprv3" + part) for part in text.split("pzprv3")[1:]]


def _board_of_file(text: str) -> Board:
    lines = [
        (number, line.strip())
        for number, line in enumerate(re.split("[\n/]", text), 1)
        if line.strip()
    ]
    header = [line for _, line in lines[:4]]
    if len(header) > 1:
        check_kind(header[1])
    if len(header) < 4 or not all(re.fullmatch("[0-9]+", size) for size in header[2:]):
        raise ValueError("lines 3 and 4 of a pzprv3 file must give its rows and its columns")
    rows, cols = read_size(*header[2:])
    if len(lines) < 4 + rows:
        raise ValueError(f"the pzprv3 file ends after {len(lines) - 4} of its {rows} rows")
    return board_of_lines(lines[4 : 4 + rows], rows, cols, unknown="-")
