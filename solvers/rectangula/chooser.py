"""What the smart search looks at next. This decides its speed, but never its answer.

The words are those of `smart.py`.
"""

from collections import deque
from typing import TypeAlias

from solvers.rectangula.board import UNKNOWN, Spot
from solvers.rectangula.floor import Floor
from solvers.rectangula.table import FitTable, members

MOST_SUSPECT_FITS = 10  # with more, a corner is the better guess, where there are corners to fill
LESSONS_KEPT = 100
BLAME_GROWTH = 1.05  # each lesson counts for a little more than the one before

Need: TypeAlias = tuple[int, Spot | None]  # its fits, and its clue or cell


class Chooser:
    def __init__(self, table: FitTable, floor: Floor) -> None:
        self.table = table
        self.floor = floor
        self.demands: list[int] = []  # the caller's own needs
        self.favourite: dict[int, int] = {}  # for each clue, the fit to try first
        self._must_cover = table.board.must_be_covered
        self._clue_needs: list[Need] = list(zip(table.of_clue, table.board.clues, strict=True))
        self._urgent: list[Need] = []  # needs known to have at most one fit alive
        self._lessons: deque[int] = deque(maxlen=LESSONS_KEPT)
        self._blame: dict[int, float] = {}  # each clue's part in recent dead ends
        self._next_blame = 1.0

    def next_need(self, alive: int, chosen: int) -> Need | None:
        """A need with no choice left, else a good one to guess at. None: the board is solved."""
        urgent, table = self._urgent, self.table
        while urgent:
            need = urgent.pop()
            if not need[0] & chosen:
                return need

        waiting = table.flags ^ table.clues_with(chosen)
        if cramped := waiting & ~table.clues_with(table.less_one_each(alive)):
            for flag in members(cramped & ~table.clues_with(alive) or cramped):
                urgent.append(self._clue_needs[table.owner[flag]])
            return urgent.pop()

        tightest, fewest = None, len(table.rects)
        if self._must_cover:
            in_row, in_col = table.in_row, table.in_col
            for cell in self.floor.corners():
                fits = in_row[cell[0]] & in_col[cell[1]]
                count = (fits & alive).bit_count()
                if count == 0:
                    return fits, cell
                if count == 1:
                    urgent.append((fits, cell))
                elif count <= fewest:
                    tightest, fewest = (fits, cell), count
        if not urgent:
            for fits in (*self.demands, *self._lessons):
                if not fits & chosen and (fits & alive).bit_count() <= 1:
                    urgent.append((fits, None))
        if urgent:
            return urgent.pop()
        if tightest and fewest == 2:
            return tightest
        return self._most_to_blame(alive, chosen) or tightest or self._fewest_fits(alive, waiting)

    def best_first(self, fits: int, alive: int) -> list[int]:
        """Favourites first; then the fits that leave others the most room; for a ?, the largest."""
        table = self.table

        def cost(number: int) -> tuple[int, int]:
            clue, rect = table.owner[number], table.rect(number)
            if self.favourite.get(clue) == number:
                return 0, 0
            if table.board.clues[clue].area == UNKNOWN:
                return 2, -rect.area
            return 1, (table.overlapping(rect) & alive).bit_count()

        return sorted(members(fits), key=cost)

    def took_back(self, number: int) -> None:
        """Most rectangles that are undone were right, so the next descent tries them again."""
        self._urgent.clear()
        self.favourite[self.table.owner[number]] = number

    def blame(self, number: int, lesson: int | None) -> None:
        """Note that this fit had a part in a dead end, and keep the lesson if there is one."""
        clue = self.table.owner[number]
        self._blame[clue] = self._blame.get(clue, 0) + self._next_blame
        if lesson is None:
            return
        self._lessons.append(lesson)
        self._next_blame *= BLAME_GROWTH
        if self._next_blame > 20:  # scale down, and forgive what is long past
            scale, self._next_blame = self._next_blame, 1.0
            self._blame = {clue: old / scale for clue, old in self._blame.items() if old > 0.02}

    def _most_to_blame(self, alive: int, chosen: int) -> Need | None:
        of_clue = self.table.of_clue
        suspects = [
            (blame / count, clue)
            for clue, blame in self._blame.items()
            if not of_clue[clue] & chosen
            and (
                (count := (of_clue[clue] & alive).bit_count()) <= MOST_SUSPECT_FITS
                or not self._must_cover
            )
        ]
        return self._clue_needs[max(suspects)[1]] if suspects else None

    def _fewest_fits(self, alive: int, waiting: int) -> Need | None:
        table = self.table
        if not waiting:
            return None
        while not (emptied := waiting & ~table.clues_with(alive)):
            alive = table.less_one_each(alive)
        return self._clue_needs[table.owner[(emptied & -emptied).bit_length() - 1]]
