"""Reads and writes links of the puzzle websites puzz.link and pzv.jp. It never goes online."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from game.rectangula.formats.text import (
    Line,
    build_from_cells,
    build_from_lines,
    check_kind,
    count_blanks_between_clues,
    encode_blanks,
    read_size,
)
from solvers.rectangula.board import UNKNOWN, Board, spot_name

LINK = re.compile(r"\?(?:\w{1,20}=\w{0,20}&){0,5}([a-z][\w.-]{0,30})/([^\s\"'<>`,;)\]&#]*+)")
SITES = re.compile(r"puzz\.link|pzv\.jp|pzplus|pzprxs")
BODY = re.compile(r"(?:[a-z]+/)?([0-9]+)/([0-9]+)(?:/([^/]*))?")
TOKEN = re.compile(r"([g-z])|([0-9a-f]|-[0-9a-f]{2}|[+=@%][0-9a-f]{3}|\*[0-9a-f]{4})|(\.)|(.)")
# How a link writes a number in hexadecimal. Each row has a prefix, the number of digits, the offset
# to add, and the first number that is too large for that prefix.
PREFIXES = (
    ("", 1, 0, 16),
    ("-", 2, 0, 256),
    ("+", 3, 0, 4096),
    ("=", 3, 4096, 8192),
    ("@", 3, 8192, 12_240),
    ("*", 4, 12_240, 77_776),
)
# Older links write % in place of @.
OFFSETS = {prefix: added for prefix, _, added, _ in PREFIXES} | {"%": 8192}


def read_links(word: str) -> Iterator[Board]:
    """Yield the board of each puzzle link in `word`."""
    plain = re.sub(r"%2[BF](?![0-9a-f]\b)|%3[DF]|%2A", lambda escape: unquote(escape[0]), word)
    # Remove "v:.../", which names a variant of the rules.
    for link in LINK.finditer(re.sub("v:[^/]*+/", "", plain)):
        kind, rest = re.sub("_(edit|play)$", "", link[1]), link[2]
        # The Duplicate command on puzz.link makes a link that contains a whole pzprv3 file.
        if file := re.search("pzprv3.*", link[0]):
            yield _parse_file(unquote(file[0]))
        elif kind == "shikaku" or BODY.match(rest) or SITES.search(plain):
            check_kind(kind)
            yield _parse_link(rest)


def _parse_link(rest: str) -> Board:
    """Parse the part of a link after "shikaku/", which has the form COLS/ROWS/BODY."""
    parts = BODY.match(rest)
    if parts is None:
        raise ValueError("the link has no size: it should continue as shikaku/COLS/ROWS/BODY")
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
            cells.append(int(number.lstrip("-+=@%*"), 16) + OFFSETS.get(number[0], 0))
    return build_from_cells(rows, cols, cells)


def write_link(board: Board) -> str:
    for clue in board.clues:
        if clue.area > 77_775:
            raise ValueError(f"{spot_name(clue)} is past a link's limit of 77,775: use a grid")
    body = "".join(
        encode_blanks(blanks, "g") + _encode_area(area)
        for blanks, area in count_blanks_between_clues(board)
    )
    if body.endswith("."):  # a final dot could be mistaken for the end of a sentence
        body += "/"
    return f"https://puzz.link/p?shikaku/{board.cols}/{board.rows}/{body}"


def _encode_area(area: int | None) -> str:
    """Return a clue's area as a link writes it: "." for a ?, and "" for no clue."""
    if area is None or area == UNKNOWN:
        return "." if area else ""
    return next(
        f"{prefix}{area - added:0{digits}x}"
        for prefix, digits, added, too_large in PREFIXES
        if area < too_large
    )


def read_file(text: str) -> list[Board] | None:
    """Return the boards in a pzprv3 file, or None if `text` is not such a file."""
    if not text.lstrip().startswith("pzprv3"):
        return None
    return [_parse_file("pzprv3" + part) for part in text.split("pzprv3")[1:]]


def _parse_file(text: str) -> Board:
    """Parse one pzprv3 file, in which "-" means a ? clue.

    The lines are "pzprv3", the kind of puzzle, the row count, the column count, and then the cells.
    """
    numbered = enumerate(re.split("[\n/]", text.replace("-", "?")), 1)
    lines = [Line(number, line.split()) for number, line in numbered if line.strip()]
    _, kind, rows, cols, *_ = [" ".join(line.words) for line in lines[:4]] + [""] * 3
    check_kind(kind)
    return build_from_lines(lines[4:], read_size(rows, cols))
