"""The sticks of Nim: in their piles, or in the tray of whoever took them."""

import math

from game.engine.model.piece import Pieces
from game.engine.ui.canvas import CENTRE, Canvas
from game.engine.ui.geometry import Box, Point, Viewport
from game.engine.ui.renderer import render
from game.engine.ui.theme import KICKER, LABEL, SMALL
from game.nim.model.game import Line, Setup, describe
from game.nim.model.stick import Stick
from game.nim.ui.painters import PAINTERS
from solvers.cells import column_name
from solvers.nim.rules import Take

# Sizes of the table, in its own units.
LOW, WIDE, NARROW, WHOLE = (840, 116), (840, 330), (540, 600), (840, 600)
TRAY_WIDTH, TRAY_STICK = 100, 30
RULE_HEIGHT = 30
PILE_GAP = 1.2  # in sticks
LIFT = 10


class NimTable:
    def __init__(self, setup: Setup, size: tuple[int, int]) -> None:
        self.setup, (self.width, self.height) = setup, size
        self.sticks: Pieces[tuple[int, int], Stick] = Pieces()
        self.view = Viewport(0, 0, 1)
        self.line: Line = ()
        self._shelve()
        self.sticks.arrange(self._homes, lambda key: Stick(*self._homes[key], self._length), 0)

    def _shelve(self) -> None:
        """Stand the piles on as many shelves as make the sticks largest."""
        piles = list(enumerate(self.setup.piles))

        def length(shelf: list[tuple[int, int]]) -> float:
            return sum(max(1, size) + PILE_GAP for _, size in shelf) - PILE_GAP

        def sizes(shelves: list[list[tuple[int, int]]]) -> tuple[float, float]:
            pitch = min(58, (self.width - 2 * TRAY_WIDTH - 24) / max(map(length, shelves)))
            return min(self.height / len(shelves) * 0.86 - 30, pitch * 4.5), pitch

        ways = [[piles[n : n + each] for n in range(0, len(piles), each)] for each in range(1, 7)]
        shelves = max(reversed(ways), key=sizes)
        self._length, self._pitch = sizes(shelves)
        self._homes: dict[tuple[int, int], Point] = {}
        self._labels: list[Point] = []
        for level, shelf in enumerate(shelves):
            x = (self.width - length(shelf) * self._pitch) / 2
            y = self.height * (level + 0.5) / len(shelves) - 8
            for pile, size in shelf:
                self._homes |= {(pile, n): (x + (n + 0.5) * self._pitch, y) for n in range(size)}
                self._labels.append((x + max(1, size) * self._pitch / 2, y + self._length / 2 + 16))
                x += (max(1, size) + PILE_GAP) * self._pitch

    def show(self, line: Line, seconds: float, lifted: Take | None = None) -> None:
        """`lifted` is a move that is only being considered."""
        self.line = line
        piles, taken = list(self.setup.piles), [0, 0]
        for turn, (pile, take) in enumerate(line):
            player = (self.setup.first + turn) % 2
            for _ in range(take):
                piles[pile] -= 1
                place = self._in_tray(player, taken[player])
                taken[player] += 1
                stick = self.sticks.standing[pile, piles[pile]]
                stick.look.colour = "wood"
                stick.fly_to(place, TRAY_STICK, seconds)
        for pile, size in enumerate(piles):
            for index in range(size):
                raised = (
                    lifted is not None and lifted.pile == pile and index >= size - lifted.sticks
                )
                stick, (x, y) = self.sticks.standing[pile, index], self._homes[pile, index]
                stick.look.colour = "yellow" if raised else "wood"
                on_shelf = stick.anchor[0] == x
                stick.fly_to(
                    (x, y - LIFT if raised else y),
                    self._length,
                    min(seconds, 0.1) if on_shelf else seconds,
                )

    def _in_tray(self, player: int, index: int) -> Point:
        rows = int((self.height - 40) // (TRAY_STICK + 4))
        columns = max(8, math.ceil(sum(self.setup.piles) / rows))
        row, col = divmod(index, columns)
        x = player * (self.width - TRAY_WIDTH) + 8 + (TRAY_WIDTH - 16) * (col + 0.5) / columns
        return x, 56 + (TRAY_STICK + 4) * row

    def take_at(self, point: Point) -> Take | None:
        """The stick under the pointer, with all those to its right."""
        x, y = self.view.back(point)
        piles = self.setup.piles_after(self.line)
        for (pile, index), home in self._homes.items():
            near = (
                abs(home[0] - x) <= self._pitch / 2 and abs(home[1] - y) <= self._length / 2 + LIFT
            )
            if near and index < piles[pile]:
                return Take(pile, piles[pile] - index)
        return None

    def place_of(self, pile: int, index: int) -> Point:
        return self.view.point(*self._homes[pile, index])

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        rule, room = box.inset(14, 10).cut_top(RULE_HEIGHT, gap=0)
        words = describe(self.setup.piles, self.setup.rules).partition(" · ")[2]
        canvas.text(words.capitalize(), (rule.centre[0], rule.y + 11), LABEL, "ink", CENTRE, rule.w)
        self.view = view = Viewport.fitting(room, self.width, self.height)
        piles, mover = self.setup.piles_after(self.line), self.setup.mover_after(self.line)
        for player, name in enumerate(self.setup.names):
            tray = view.box(player * (self.width - TRAY_WIDTH), 2, TRAY_WIDTH, self.height - 4)
            canvas.rounded(tray, "ground", 10)
            to_move = player == mover and any(piles)
            if to_move:
                canvas.rounded(tray, "cyan", 10, border=2)
            canvas.text(
                name.upper(),
                (tray.centre[0], tray.y + 18),
                KICKER,
                "cyan" if to_move else "dim",
                CENTRE,
                tray.w - 10,
            )
        for pile, at in enumerate(self._labels):
            text = (
                f"{column_name(pile)}: {piles[pile]}" if len(piles) > 1 else f"{piles[pile]} left"
            )
            canvas.text(text, view.point(*at), SMALL if len(piles) > 1 else LABEL, "dim", CENTRE)
        render(canvas, view, PAINTERS, self.sticks)
