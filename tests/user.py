"""Drives the app through real pygame events, and reads what it writes on the screen."""

import game.engine.ui  # noqa: F401  # first, so that pygame does not greet

# isort: split
import re
from contextlib import contextmanager
from functools import partial

import pygame

from game.engine.storage.store import Store
from game.engine.ui.app import App
from game.engine.ui.canvas import Canvas
from game.engine.ui.geometry import Box
from game.engine.ui.main_loop import MainLoop
from game.invaders.model.bot import EXPERT, Bot
from game.invaders.model.checkpoint import Checkpoint
from game.invaders.ui.campaign import open_campaign
from game.invaders.ui.pixel_canvas import PixelCanvas
from game.invaders.ui.play import PlayScene
from game.invaders.ui.playfield import Playfield
from game.knight.ui.puzzle import KnightPuzzle
from game.nim.ui.puzzle import NimPuzzle
from game.puzzle.ui.puzzle_scene import PuzzleScene
from game.rectangula.ui.puzzle import RectangulaPuzzle
from game.shell.ui.home import HomeScene

FRAME = 1 / 60
MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}

BOARDS = {"board": ("2", RectangulaPuzzle), "tour": ("3", KnightPuzzle), "sticks": ("4", NimPuzzle)}


def post(kind, **fields):
    pygame.event.post(pygame.event.Event(kind, **fields))


def key_fields(name):
    """`name` is as pygame has it, after any modifiers: "h", "return", "ctrl+z"."""
    *modifiers, key = name.split("+") if len(name) > 1 else [name]
    mod = sum(MODIFIERS[modifier] for modifier in modifiers)
    return {"key": pygame.key.key_code(key), "mod": mod, "unicode": key if len(key) == 1 else ""}


def tap(name):
    post(pygame.KEYDOWN, **key_fields(name))
    post(pygame.KEYUP, **key_fields(name))


@contextmanager
def spying_on_text(observe):
    """Call `observe(canvas, text, arguments, write)` in place of drawing each line of text."""
    usual = {kind: kind.draw_text for kind in (Canvas, PixelCanvas)}

    def spy(canvas, text, *arguments, **more):
        write = partial(usual[type(canvas)], canvas, text, *arguments, **more)
        return observe(canvas, text, arguments, write)

    Canvas.draw_text = PixelCanvas.draw_text = spy
    try:
        yield
    finally:
        Canvas.draw_text, PixelCanvas.draw_text = usual.values()


class User:
    def __init__(self, folder, seed=7):
        self.folder, self.seed = folder, seed
        self._launch()

    def _launch(self):
        self.app = App(Store(self.folder), self.seed)
        self.loop = MainLoop(self.app)
        self.open_home()

    def open_home(self):
        self.app.scenes.push(HomeScene(self.app))
        self.frames(2)

    def restart(self):
        self.app.close()
        self._launch()

    @property
    def scene(self):
        return self.app.scenes.top

    @property
    def where(self):
        return type(self.scene).__name__

    def frames(self, count=1, seconds=FRAME):
        for _ in range(count):
            self.loop.frame(seconds)

    def wait(self, seconds):
        self.frames(round(seconds / 0.08), 0.08)

    def until(self, condition, seconds=FRAME, most=20_000):
        """A game of Invaders is not drawn meanwhile, since nothing in it depends on that."""
        for _ in range(most):
            if condition():
                return
            # Without a list of kinds, pygame's peek frees a posted event that is still queued.
            pressed = pygame.event.peek((pygame.KEYDOWN, pygame.KEYUP, pygame.MOUSEBUTTONUP))
            is_quiet = not (self.app.scenes.changing or self.app.events or pressed)
            if isinstance(self.scene, PlayScene) and is_quiet and self.loop.presenter.laid_out:
                self.scene.update(seconds)
            else:
                self.frames(1, seconds)
        raise AssertionError(f"it never happened; the screen says: {self.sees()}")

    def settle(self):
        self.frames(1)
        while self.app.running and (self.app.scenes.changing or self.scene.jobs):
            self.frames(1)

        for _ in range(8):  # a short search gets to its end, however busy the machine
            playback = getattr(self.scene, "playback", None) if self.app.running else None
            if playback and playback.racing_to_end:
                self.frames(1)

    def send(self, kind, **fields):
        post(kind, **fields)
        self.settle()

    def press(self, *names):
        """A name in BOARDS is no key: it goes from home to that puzzle's latest board."""
        for name in names:
            if name in BOARDS:
                key, puzzle = BOARDS[name]
                self.press(key)
                self.app.scenes.push(PuzzleScene(puzzle(self.app)))
            else:
                tap(name)
            self.settle()

    def hold(self, name):
        self.send(pygame.KEYDOWN, **key_fields(name))

    def release(self, name):
        self.send(pygame.KEYUP, **key_fields(name))

    def pad(self, button):
        post(pygame.JOYBUTTONDOWN, button=button, instance_id=0)
        self.send(pygame.JOYBUTTONUP, button=button, instance_id=0)

    def pixel(self, point):
        return tuple(round(part * self.app.window.scale) for part in point)

    def mouse(self, kind, point, button=1):
        self.send(kind, pos=self.pixel(point), button=button)

    def hover(self, point):
        self.mouse(pygame.MOUSEMOTION, point)

    def click_at(self, point, button=1):
        self.drag(point, point, button)

    def drag(self, start, end, button=1):
        post(pygame.MOUSEBUTTONDOWN, pos=self.pixel(start), button=button)
        if end != start:
            post(pygame.MOUSEMOTION, pos=self.pixel(end))
        self.mouse(pygame.MOUSEBUTTONUP, end, button)

    def widget(self, name):
        return next(
            w for w in self.scene.form.widgets if name in (w.name, getattr(w, "label", None))
        )

    def click(self, name, across=0.5):
        box = self.widget(name).box
        self.click_at((box.x + box.w * across, box.centre[1]))

    def cell(self, row, col):
        return self.scene.view.cell_box((row, col)).centre

    def draw(self, rect):
        row, col, width, height = rect
        self.drag(self.cell(row, col), self.cell(row + height - 1, col + width - 1))

    def suppose(self, rect):
        self.hold("left shift")
        self.draw(rect)
        self.release("left shift")

    def take(self, pile, sticks):
        """Take sticks in Nim, and wait for the reply."""
        scene = self.scene
        self.click_at(scene.view.place_of(pile, scene.attempt.piles[pile] - sticks))
        self.until(lambda: not (scene.controls.is_live and scene.attempt.computer_to_move), 0.25)

    def make_change(self, change):
        """Make the one move of a hint or a lesson with the mouse, in any puzzle."""
        (move,) = change.moves
        if change.verb == "take":
            self.take(*move)
        elif change.verb == "suppose":
            self.suppose(move)
        elif change.verb == "rule out":
            self.click("Cross out")
        else:
            self.draw((*move, 1, 1)[:4])

    def resize(self, width, height):
        pygame.display.set_mode((width, height), pygame.RESIZABLE)
        self.frames(1)

    def still(self):
        """Let animations end and notices go, so that the pixels can be read."""
        self.app.toasts.waiting.clear()
        self.wait(0.6)

    def pixels_of(self, paint, box, tolerance=12):
        """How many pixels in a box of the screen have this colour of the theme."""
        canvas = self.app.canvas()
        part = canvas.surface.subsurface(canvas.pixels(box).clip(canvas.surface.get_rect()))
        return pygame.mask.from_threshold(part, canvas.colour(paint), (tolerance,) * 3).count()

    def shows(self, paint, point, reach=3, tolerance=12):
        return self.pixels_of(paint, Box.around(point, 2 * reach, 2 * reach), tolerance) > 0

    def watch_text(self, observe):
        """Draw a frame, and give each line of its text to `observe`, as `spying_on_text` does."""
        with spying_on_text(observe):
            self.app.redraw()
            self.frames(1, 0)

    def sees(self):
        lines = []

        def note(canvas, text, arguments, write):
            lines.append(text)
            return write()

        self.watch_text(note)
        return re.sub(r" ([.,?])", r"\1", " ".join(" ".join(lines).split()))


def bot_plays(user, wave, difficulty="normal", seed=1, players=1):
    """Hand the campaign, from this wave, to bots that never run out of lives."""
    user.press("1")
    title = user.scene
    start = Checkpoint.first(title.design.difficulties[difficulty], seed, players, wave)
    scene = open_campaign(user.app, title.hooks, start)
    world, bots = scene.world, [Bot(EXPERT, seed + index, index) for index in range(players)]

    def controls():
        while world.offer:
            world.choose(world.offer[1][0])
        for player in world.players:
            player.lives = max(player.lives, 2)
        return [bot.controls(world) for bot in bots]

    controls()
    scene.field = Playfield(world, controls)
    user.app.scenes.push(scene)
    user.frames(1)
    return world
