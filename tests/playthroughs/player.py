"""A test player. It reads the game to decide what to do, and acts by pygame events alone.

Its one privilege is that it may be invulnerable. Only frames in the course of a wave go undrawn.
"""

import pygame

from game.engine.ui.main_loop import MainLoop
from game.engine.ui.presenter import Presenter
from game.invaders.model.bot import Bot, Skill
from game.invaders.ui.play import PlayScene
from game.knight.model.dead_ends import carry_on
from solvers import solveRectangula
from tests.checkers import mover_wins
from tests.user import User, key_fields, post, spying_on_text

LONG_FRAME = 5 / 60  # the most that Invaders plays in one frame
SHIP_KEYS = ("a", "d", "space"), ("left", "right", "return")  # left, right and fire, by player
DRAGS_A_FRAME = 4


class CheckingPresenter(Presenter):
    """Draws as the app does, and checks that a dialog still says the same as it closes."""

    def __init__(self, app, seen):
        super().__init__(app)
        self._seen, self._frames = seen, 0
        self._last = None, []  # the dialog that was last drawn, and its text

    def present(self, seconds, moving):
        self._frames += 1
        top, is_due = self.scenes.top, self.app.picture_due and not seconds
        is_settled = self.laid_out and not (self.scenes.changing or self._old_picture or is_due)
        is_in_a_wave = isinstance(top, PlayScene) and is_settled
        if not is_in_a_wave or self._frames % (60 if top.world.fighting else 10) == 0:
            super().present(seconds, moving)

    def _draw(self, canvas, scene):
        self._seen.add(type(scene).__name__)
        if not scene.is_dialog:
            super()._draw(canvas, scene)
            return
        lines = []

        def note(canvas, text, arguments, write):
            lines.append(text)
            return write()

        with spying_on_text(note):
            super()._draw(canvas, scene)
        if self.scenes.changing and self._last[0] is scene:
            assert lines == self._last[1], "a dialog must get its content when it opens"
        self._last = scene, lines


class Player(User):
    def __init__(self, folder):
        self.seen = set()  # the names of the screens that have been drawn
        self.is_invulnerable = True
        super().__init__(folder)

    def open_home(self):
        self._held = set()
        self.loop = MainLoop(self.app)
        self.loop.presenter = CheckingPresenter(self.app, self.seen)
        pygame.display.set_mode((800, 600), pygame.RESIZABLE)  # the quickest to draw
        super().open_home()
        self.until(lambda: "knight’s tour" in self.sees() and not self.scene.jobs)
        self.frames(2)
        self.settle()

    def reopen(self):
        """Close the window, and start the app again."""
        post(pygame.QUIT)
        self.frames(1, 0)
        assert not self.app.running
        self.restart()

    def until(self, condition, seconds=LONG_FRAME, most=5_000):
        for _ in range(most):
            if condition():
                return
            self.frames(1, seconds)
        raise AssertionError(f"it never happened; the screen says: {self.sees()}")

    def until_on(self, name):
        self.until(lambda: self.where == name)
        self.frames(2, LONG_FRAME)

    def click(self, name, across=0.5):
        box = self.widget(name).box
        point = box.x + box.w * across, box.centre[1]
        self.mouse(pygame.MOUSEBUTTONDOWN, point)
        self.mouse(pygame.MOUSEBUTTONUP, point)

    # Invaders

    @property
    def world(self):
        """Of the game that is open, even below a dialog."""
        return next(each.world for each in self.app.scenes.stack if isinstance(each, PlayScene))

    def _hold_only(self, keys):
        for key in self._held ^ keys:
            post(pygame.KEYDOWN if key in keys else pygame.KEYUP, **key_fields(key))
        self._held = keys

    def fly(self, until=lambda world: False):
        """Fight until another screen opens, or until something is true of the world."""
        scene, world = self.scene, self.scene.world
        bots = [Bot(Skill(1, 1.0), seed=n, player=n) for n in range(len(world.players))]
        for _ in range(20_000):
            if self.scene is not scene or until(world):
                break
            keys = set()
            for bot, (left, right, fire) in zip(bots, SHIP_KEYS, strict=False):
                keys |= {fire, {-1: left, 0: fire, 1: right}[bot.controls(world).move]}
            for ship in world.ships if self.is_invulnerable else ():
                ship.make_safe(9)
            self._hold_only(keys)
            self.frames(1, LONG_FRAME)
        else:
            raise AssertionError("the fight never ended")
        self._hold_only(set())
        self.frames(1, 0)

    def fly_through(self, until, pick=lambda lines, pilot: lines[0]):
        """As `fly`, and choose an upgrade whenever one is offered."""
        world = self.world
        while not until(world):
            assert self.where in ("CampaignScene", "UpgradeDialog"), self.sees()
            if self.where == "UpgradeDialog":
                self.choose_upgrade(pick)
            else:
                self.fly(until)

    def choose_upgrade(self, pick):
        """Steer to a card, and fire."""
        dialog = self.scene
        line, (left, right, fire) = (
            pick(dialog.lines, dialog.player),
            SHIP_KEYS[dialog.player.index],
        )
        level = dialog.player.level_of(line)
        self.frames(3, 0.25)
        across = dialog.lines.index(line) - len(dialog.lines) // 2
        self.press(*[left if across < 0 else right] * abs(across), fire)
        assert dialog.player.level_of(line) == level + 1

    def lose(self):
        """Stand still without firing, until the game is over."""
        self.until_on("ResultsDialog")
        self.frames(3, 0.25)

    def sit_through_the_ending(self):
        self.until_on("EndingScene")
        self.frames(20, 0.25)
        assert "You are home" in self.sees()
        self.press("return")
        self.frames(3, 0.25)

    # The puzzles

    def finish_lesson(self):
        while not self.scene.attempt.finished or "LESSON DONE" not in self.sees():
            if self.scene.controls.is_live:
                self.make_change(self.scene.wanted())
            else:
                self.press("return")

    def finish_puzzle(self):
        attempt = self.scene.attempt
        if hasattr(attempt, "board"):
            self._drag_all(solveRectangula(attempt.board.to_grid()))
        elif hasattr(attempt, "path"):
            tour = carry_on(attempt.spec, attempt.path, 10**6)
            self._drag_all([(*square, 1, 1) for square in tour[len(attempt.path) :]])
        else:
            while not attempt.finished:
                self.take(*next(_winning_takes(attempt.piles, attempt.setup.rules)))
        assert attempt.is_won

    def _drag_all(self, rects):
        for number, (row, col, width, height) in enumerate(rects, 1):
            start, end = self.cell(row, col), self.cell(row + height - 1, col + width - 1)
            post(pygame.MOUSEBUTTONDOWN, pos=self.pixel(start), button=1)
            post(pygame.MOUSEMOTION, pos=self.pixel(end))
            post(pygame.MOUSEBUTTONUP, pos=self.pixel(end), button=1)
            if number % DRAGS_A_FRAME == 0:
                self.frames(1)
        self.settle()


def _winning_takes(piles, rules):
    for pile, size in enumerate(piles):
        for sticks in range(1, min(size, rules.max_take or size) + 1):
            after = (*piles[:pile], size - sticks, *piles[pile + 1 :])
            if not mover_wins(after, rules.max_take, rules.misere):
                yield pile, sticks
