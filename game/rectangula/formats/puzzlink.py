"""Links to puzz.link and pzv.jp, and the pzprv3 files that those sites save. Nothing is fetched."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from game.rectangula.formats.text import (
    Line,
    board_of,
    board_of_lines,
    check_kind,
    read_size,
    run_letters,
    runs,
)
from solvers.rectangula.board import UNKNOWN, Board, spot_name

LINK = re.compile(r"\?(?:\w{1,20}=\w{0,20}&){0,5}([a-z][\w.-]{0,30})/([^\s\"'<>`,;)\]&#]*+)")
SITES = re.compile(r"puzz\.link|pzv\.jp|pzplus|pzprxs")
BODY = re.compile(r"(?:[a-z]+/)?([0-9]+)/([0-9]+)(?:/([^/]*))?")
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


def links_in(word: str) -> Iterator[Board]:
    plain = re.sub(r"%2[BF](?![0-9a-f]\b)|%3[DF]|%2A", lambda escape: unquote(escape[0]), word)
    for link in LINK.finditer(re.sub("v:[^/]*+/", "", plain)):  # v: names a variant
        kind, rest = re.sub("_(edit|play)$", "", link[1]), link[2]
        if file := re.search("pzprv3.*", link[0]):  # from the Duplicate menu
            yield _board_of_file(unquote(file[0]))
        elif kind == "shikaku" or BODY.match(rest) or SITES.search(plain):
            check_kind(kind)
            yield _board_of_link(rest)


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
    """Its lines are pzprv3, the kind, the rows, the columns, and the cells, with - for a ?."""
    numbered = enumerate(re.split("[\n/]", text.replace("-", "?")), 1)
    lines = [Line(number, line.split()) for number, line in numbered if line.strip()]
    _, kind, rows, cols, *_ = [" ".join(line.words) for line in lines[:4]] + [""] * 3
    check_kind(kind)
    return board_of_lines(lines[4:], read_size(rows, cols))
