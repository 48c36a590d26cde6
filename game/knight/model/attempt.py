"""One attempt at a knight's tour.

A *path* is the squares that the knight has visited, in order. The *onward jumps* of a square are
the jumps from that square to squares that are not yet visited.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from game.engine.model.words import count
from game.puzzle.model.attempt import KEEP, Attempt, Change
from solvers.cells import Cell, cell_name
from solvers.knight.existence import explain_no_tour
from solvers.knight.rules import TourSpec
from solvers.knight.smart.plans import SCREEN_SIDE

JUMP, BACK = "jump", "back"

# The default board and start. The plain search from here is short, but still has to undo moves.
FIRST_SPEC, FIRST_START = TourSpec(5, 5), (4, 4)

Path: TypeAlias = tuple[Cell, ...]


def check_fits_on_screen(spec: TourSpec) -> TourSpec:
    """Return `spec`, or raise ValueError if the board is too large or too small to show."""
    if not (1 <= spec.rows <= SCREEN_SIDE and 1 <= spec.cols <= SCREEN_SIDE):
        raise ValueError(
            f"the limit on screen is 1 to {SCREEN_SIDE} a side, not {spec.rows} x {spec.cols}"
        )
    return spec


@dataclass(frozen=True, slots=True, eq=False)
class Trail:
    """The knight's path as a linked list: the last square, and the `Trail` before that square.

    A new `Trail` refers to the earlier one, so a jump does not copy the whole path.
    """

    square: Cell
    previous: "Trail | None"
    length: int
    visited: tuple[int, ...]  # one integer for each row, with a bit set for each visited column

    @classmethod
    def start_at(cls, spec: TourSpec, square: Cell) -> "Trail":
        return cls(square, None, 1, _mark_visited((0,) * spec.rows, square))

    def jump_to(self, square: Cell) -> "Trail":
        return Trail(square, self, self.length + 1, _mark_visited(self.visited, square))

    def walk_back(self) -> Iterator["Trail"]:
        """Yield this path, then the path without its last square, and so on to the first square."""
        trail: Trail | None = self
        while trail:
            yield trail
            trail = trail.previous

    def has_visited(self, square: Cell) -> bool:
        row, col = square
        return self.visited[row] & (1 << col) != 0


def _mark_visited(visited: tuple[int, ...], square: Cell) -> tuple[int, ...]:
    """Return a copy of `visited` with the bit for `square` set."""
    row, col = square
    return (*visited[:row], visited[row] | (1 << col), *visited[row + 1 :])


class KnightAttempt(Attempt[Trail]):
    """One player's attempt at a tour of one board, from one start square."""

    backward_verbs = (BACK,)

    def __init__(self, spec: TourSpec, start: Cell | None = None) -> None:
        start = start or _choose_start(spec)
        self.spec, self.start = check_fits_on_screen(spec), spec.check_start(start)
        super().__init__(Trail.start_at(spec, self.start))
        self.known_tour: Path = ()  # the last tour that a hint found; later hints reuse this tour
        self._path_cache: tuple[Trail, Path] = self.position, (self.start,)

    def after(self, position: Trail, change: Change) -> Trail:
        """Return the knight's path after `change`. Raise ValueError if the change breaks a rule."""
        squares = [self.spec.check_start(move) for move in change.moves]
        if change.verb == BACK:
            (square,) = squares
            for trail in position.walk_back():
                if trail.square == square:
                    return trail
            raise ValueError(f"the knight has not been on {cell_name(square)}")
        if change.verb not in (JUMP, KEEP):
            raise ValueError(f"{change.verb!r} is not a move of the knight's tour")
        trail = position if change.verb == JUMP else Trail.start_at(self.spec, squares.pop(0))
        for square in squares:
            is_free = not trail.has_visited(square) and self.spec.allows(square, trail.length + 1)
            if not is_free or square not in self.spec.jumps(trail.square):
                raise ValueError(
                    f"the knight cannot jump from {cell_name(trail.square)} to {cell_name(square)}"
                )
            trail = trail.jump_to(square)
        return trail

    @property
    def path(self) -> Path:
        trail, path = self._path_cache
        if trail is not self.position:
            path = tuple(reversed([each.square for each in self.position.walk_back()]))
            self._path_cache = self.position, path
        return path

    @property
    def finished(self) -> bool:
        return self.position.length == self.spec.squares and self.spec.is_done(self.path)

    @property
    def counted(self) -> bool:
        return False  # A board is saved only once, so it is safe to record a tour again.

    @property
    def title(self) -> str:
        return describe(self.spec, self.start)

    @property
    def setting(self) -> str:
        return self.title.removesuffix(" · a puzzle")

    @property
    def key(self) -> str:
        return f"{name_board(self.spec)} {cell_name(self.start)}"

    @property
    def progress(self) -> str:
        return f"{self.position.length:,} of {count(self.spec.squares, 'square')}"

    def count_onward_jumps(self) -> dict[Cell, int]:
        """Return each square that the knight may jump to, and how many free squares it leads to."""
        counts, number = count_onward_from(self.spec, self.path), self.position.length + 1
        return {square: n for square, n in counts.items() if self.spec.allows(square, number)}


def _choose_start(spec: TourSpec) -> Cell:
    """Return the square on which the knight starts.

    If the puzzle shows numbered squares, this is the first. Otherwise it is a square from which a
    tour may be possible.
    """
    if spec.givens:
        return spec.givens[0].square
    squares = list(spec.all_squares()) if spec.holes else [(0, 0)]
    if not squares:
        raise ValueError("every square of the board is a hole")
    if explain_no_tour(spec):
        return squares[0]
    squares.sort(key=lambda square: len(list(spec.jumps(square))))
    return next((square for square in squares if not explain_no_tour(spec, square)), squares[0])


def describe(spec: TourSpec, start: Cell | None) -> str:
    """Return a title for the board, such as "5 × 5 · open tour from E5"."""
    kind = "closed" if spec.closed else "open"
    origin = f" from {cell_name(start)}" if start else ""
    size = count(spec.squares, "square") if spec.is_shaped else f"{spec.rows} × {spec.cols}"
    return f"{size} · a puzzle" if spec.givens else f"{size} · {kind} tour{origin}"


def count_onward_from(spec: TourSpec, path: Path) -> dict[Cell, int]:
    """Return the unvisited squares that are one jump from the end of `path`.

    Each has a count: the number of unvisited squares that are one jump from it.
    """
    visited = set(path)
    return {
        square: len(set(spec.jumps(square)) - visited)
        for square in spec.jumps(path[-1])
        if square not in visited
    }


def name_board(spec: TourSpec) -> str:
    """Return the name under which the save files list a board, such as "5x5 open"."""
    size = f"{spec.rows}x{spec.cols}"
    if spec.is_shaped:
        shape = repr((sorted(spec.holes), [tuple(given) for given in spec.givens]))
        size += f"-{hashlib.sha256(shape.encode()).hexdigest()[:12]}"
    return f"{size} {'closed' if spec.closed else 'open'}"


def format_grid(spec: TourSpec, path: Path) -> str:
    """Format the path as rows of move numbers, for the clipboard."""
    width = len(str(spec.squares))
    return "\n".join(
        " ".join(str(number).rjust(width) for number in row) for row in spec.number_squares(path)
    )
