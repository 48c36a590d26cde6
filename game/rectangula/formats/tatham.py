"""The format of Simon Tatham's Rectangles: game IDs such as `COLSxROWS:BODY`, and save files."""

import re
from collections.abc import Iterator

from game.rectangula.formats.text import (
    build_from_cells,
    check_kind,
    count_blanks_between_clues,
    encode_blanks,
    read_size,
)
from solvers.cells import cells_text
from solvers.rectangula.board import Board

# A game ID has the size and generator options, then either ":" and the board, or "#" and a seed.
GAME_ID = re.compile(
    r"(?<![0-9])([0-9]++)x([0-9]++)(?:e[0-9.]{1,20})?a?(:|%3A|#|%23)([^\s\"'<>`,;]++)",
    re.IGNORECASE,
)
# The ID of a square board may give only one side. A time such as 10:30am must not match.
SQUARE_ID = re.compile(r"([0-9]++):(?![0-9]{2}[ap]m)((?=[0-9]*+[a-z_])[0-9a-z_]++)")
# Matches the name of the web page just before a game ID, such as "rect" in "/rect.html#".
PAGE = re.compile(r"/(\w{1,30})(?:\.html?)?(?:#|\?id=)\Z")
RECTANGLES_PAGES = re.compile("rect|shikaku|index", re.IGNORECASE)
SAVED_FIELD = re.compile(r"^(GAME|C?PARAMS|DESC) *+:[0-9]++:(.*+)", re.MULTILINE)


def read_ids(word: str) -> Iterator[Board]:
    """Yield the board of each game ID in `word`."""
    for found in GAME_ID.finditer(word):
        page = PAGE.search(word[max(0, found.start() - 40) : found.start()])
        if page and not RECTANGLES_PAGES.search(page[1]):
            check_kind(page[1])
        if found[3] in ("#", "%23"):
            raise ValueError("this is a random seed, which holds no board: copy the Game ID")
        yield _parse_body(*read_size(found[2], found[1]), found[4])
    if square := SQUARE_ID.fullmatch(word):
        yield _parse_body(*read_size(square[1], square[1]), square[2])


def read_save(text: str) -> list[Board] | None:
    """Return the board in a save file, in a list, or None if `text` is not a save file."""
    if not text.lstrip().startswith("SAVEFILE:"):
        return None
    fields = {found[1]: found[2].strip() for found in SAVED_FIELD.finditer(text)}
    game_name = fields.get("GAME", "Rectangles")
    check_kind("shikaku" if game_name == "Rectangles" else game_name)
    size = re.match("([0-9]+)(?:x([0-9]+))?", fields.get("CPARAMS") or fields.get("PARAMS", ""))
    if size is None or "DESC" not in fields:
        raise ValueError("the save file has no PARAMS line with a size, or no DESC line")
    return [_parse_body(*read_size(size[2] or size[1], size[1]), fields["DESC"])]


def _parse_body(rows: int, cols: int, body: str) -> Board:
    """Parse the body of a game ID: numbers are clues, and a, b, c... are 1, 2, 3... blanks."""
    cells: list[int] = []
    for token in re.finditer(r"([0-9]{1,9})(?![0-9])|([a-z])|_|(.)", body.rstrip(".)")):
        if token[3]:
            place = f"character {token.start() + 1} after the colon"
            raise ValueError(f"{token[3]!r} cannot be read in a Tatham ID ({place})")
        if token[1]:
            cells.append(int(token[1]))
        elif token[2]:
            cells += [0] * (ord(token[2]) - ord("a") + 1)
        if len(cells) > 2 * rows * cols:
            raise ValueError(f"the Tatham ID has far more than the {rows * cols} cells of its size")
    if len(cells) != rows * cols:
        raise ValueError(
            f"the Tatham ID has {cells_text(len(cells))}, but {cols}x{rows} needs {rows * cols}"
        )
    return build_from_cells(rows, cols, cells)


def write(board: Board) -> str:
    if board.unknowns:
        raise ValueError("a Tatham ID cannot hold a ? clue: use a link or a grid")
    parts = [
        (encode_blanks(blanks, "a") or "_") + str(area or "")
        for blanks, area in count_blanks_between_clues(board)
    ]
    return f"{board.cols}x{board.rows}:" + "".join(parts).strip("_")
