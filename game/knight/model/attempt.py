"""One attempt at a knight's tour."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from game.engine.model.words import count
from game.puzzle.model.attempt import KEEP, Attempt, Change
from solvers.cells import Cell, cell_name
from solvers.knight.existence import why_no_tour
from solvers.knight.rules import TourSpec
from solvers.knight.smart.plans import SCREEN_SIDE

JUMP, BACK = "jump", "back"

FIRST_SPEC, FIRST_START = TourSpec(5, 5), (4, 4)  # from here Plain is short, and has to undo

Path: TypeAlias = tuple[Cell, ...]


def check_fits_on_screen(spec: TourSpec) -> TourSpec:
    if not (1 <= spec.rows <= SCREEN_SIDE and 1 <= spec.cols <= SCREEN_SIDE):
        raise ValueError(
            f"the limit on screen is 1 to {SCREEN_SIDE} a side, not {spec.rows} x {spec.cols}"
        )
    return spec


@dataclass(frozen=True, slots=True, eq=False)
class Trail:
    """A path as its last square and the trail before it, so that a jump copies nothing."""

    square: Cell
    before: "Trail | None"
    length: int
    visited: tuple[int, ...]  # for each row, a bit for each column

    @classmethod
    def starting(cls, spec: TourSpec, square: Cell) -> "Trail":
        return cls(square, None, 1, _visiting((0,) * spec.rows, square))

    def then(self, square: Cell) -> "Trail":
        return Trail(square, self, self.length + 1, _visiting(self.visited, square))

    def backwards(self) -> Iterator["Trail"]:
        trail: Trail | None = self
        while trail:
            yield trail
            trail = trail.before

    def has_visited(self, square: Cell) -> bool:
        row, col = square
        return self.visited[row] & (1 << col) != 0


def _visiting(visited: tuple[int, ...], square: Cell) -> tuple[int, ...]:
    row, col = square
    return (*visited[:row], visited[row] | (1 << col), *visited[row + 1 :])


class KnightAttempt(Attempt[Trail]):
    backward_verbs = (BACK,)

    def __init__(self, spec: TourSpec, start: Cell | None = None) -> None:
        start = start or first_square(spec)
        self.spec, self.start = check_fits_on_screen(spec), spec.checked_start(start)
        super().__init__(Trail.starting(spec, self.start))
        self.known_tour: Path = ()  # the tour that hints follow, for as long as the player does
        self._unrolled: tuple[Trail, Path] = self.position, (self.start,)

    def after(self, position: Trail, change: Change) -> Trail:
        squares = [self.spec.checked_start(move) for move in change.moves]
        if change.verb == BACK:
            (square,) = squares
            for trail in position.backwards():
                if trail.square == square:
                    return trail
            raise ValueError(f"the knight has not been on {cell_name(square)}")
        if change.verb not in (JUMP, KEEP):
            raise ValueError(f"{change.verb!r} is not a move of the knight's tour")
        trail = position if change.verb == JUMP else Trail.starting(self.spec, squares.pop(0))
        for square in squares:
            is_free = not trail.has_visited(square) and self.spec.allows(square, trail.length + 1)
            if not is_free or square not in self.spec.jumps(trail.square):
                raise ValueError(
                    f"the knight cannot jump from {cell_name(trail.square)} to {cell_name(square)}"
                )
            trail = trail.then(square)
        return trail

    @property
    def path(self) -> Path:
        trail, path = self._unrolled
        if trail is not self.position:
            path = tuple(reversed([each.square for each in self.position.backwards()]))
            self._unrolled = self.position, path
        return path

    @property
    def finished(self) -> bool:
        return self.position.length == self.spec.squares and self.spec.is_done(self.path)

    @property
    def counted(self) -> bool:
        return False  # the records only list the boards toured, so any tour may be noted again

    @property
    def title(self) -> str:
        return describe(self.spec, self.start)

    @property
    def setting(self) -> str:
        return self.title.removesuffix(" · a puzzle")

    @property
    def key(self) -> str:
        return f"{board_name(self.spec)} {cell_name(self.start)}"

    @property
    def progress(self) -> str:
        return f"{self.position.length:,} of {count(self.spec.squares, 'square')}"

    def onward(self) -> dict[Cell, int]:
        """The legal jumps, each with the number of jumps that would be left from there."""
        counts, number = onward_counts(self.spec, self.path), self.position.length + 1
        return {square: n for square, n in counts.items() if self.spec.allows(square, number)}


def first_square(spec: TourSpec) -> Cell:
    """A puzzle's start; or else the first square that is not plainly hopeless."""
    if spec.givens:
        return spec.givens[0].square
    squares = list(spec.all_squares()) if spec.holes else [(0, 0)]
    if not squares:
        raise ValueError("every square of the board is a hole")
    if why_no_tour(spec):
        return squares[0]
    squares.sort(key=lambda square: len(list(spec.jumps(square))))
    return next((square for square in squares if not why_no_tour(spec, square)), squares[0])


def describe(spec: TourSpec, start: Cell | None) -> str:
    kind = "closed" if spec.closed else "open"
    origin = f" from {cell_name(start)}" if start else ""
    size = count(spec.squares, "square") if spec.is_shaped else f"{spec.rows} × {spec.cols}"
    return f"{size} · a puzzle" if spec.givens else f"{size} · {kind} tour{origin}"


def onward_counts(spec: TourSpec, path: Path) -> dict[Cell, int]:
    visited = set(path)
    return {
        square: len(set(spec.jumps(square)) - visited)
        for square in spec.jumps(path[-1])
        if square not in visited
    }


def board_name(spec: TourSpec) -> str:
    """The name under which a finished board is remembered."""
    size = f"{spec.rows}x{spec.cols}"
    if spec.is_shaped:
        shape = repr((sorted(spec.holes), [tuple(given) for given in spec.givens]))
        size += f"-{hashlib.sha256(shape.encode()).hexdigest()[:12]}"
    return f"{size} {'closed' if spec.closed else 'open'}"


def grid_text(spec: TourSpec, path: Path) -> str:
    width = len(str(spec.squares))
    return "\n".join(
        " ".join(str(number).rjust(width) for number in row) for row in spec.numbered(path)
    )
