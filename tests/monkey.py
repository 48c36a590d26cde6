"""Seeded random input. For a long run: python -m tests.monkey [--events N] [--seed N]"""

import argparse
import os
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

import pygame

from game.rectangula.ui.screens import open_editor_alone
from game.watcher.ui.opening import make_scene
from tests.user import User, key_fields, post, tap

KEYS = [
    *"1234567890hhhsurnceptkml?+-,.advzbox",
    *["up", "down", "left", "right", "space", "return", "tab"] * 3,
    *["escape", "delete", "home", "end", "f1", "shift+tab", "shift+down", "shift+left"],
    *[f"ctrl+{key}" for key in ("z", "y", "r", "c", "v", "v", "p", "0", "=", "-", "left", "down")],
]
SIZES = [(800, 600), (1280, 800), (800, 1400), (1900, 620), (1023, 767), (320, 200), (9, 400)]
TEXTS = [
    "7x7:a2b2a2_4a3_2f5_6c9d2n3d9a", "[[1]]", "[[0, 0], [0, 0]]", "? . .\n. . 4\n. ? .", "[[9, 0]]",
    "3x2:2c4a\n" * 11,
    "2 2\n2 2", "3x3:a2", "", "\0\x7f", "50x50:" + "z" * 48 + "?" * 3, "50x1:50zw", "60x1:60zzg",
    "https://puzz.link/p?shikaku/50/50/.zzzzzzzzzzzzz-64zzzzzzzzzzzzzzzzzzzzzzzzzzzzz.",
    "https://puzz.link/p?shikaku/50/50/" + "2g" * 1250, "é" * 5000, "[[" * 999,
]  # fmt: skip
SOLVERS = [lambda board: None, lambda board: [(0, 0, 99, 1), (0, 0, 1, 1)], lambda board: 1 / 0]


class Monkey:
    def __init__(self, user, seed):
        self.user, self.rng = user, Random(seed)
        self.visited = Counter()
        self.slowest = (0.0, "")

    def run(self, events):
        self.user.app.clipboard.paste = lambda: self.rng.choice(TEXTS)
        while events > 0:
            for _ in range(self.rng.randint(1, 8)):
                events -= self.act()
            self.frame()

    def frame(self):
        app = self.user.app
        began = time.thread_time()
        try:
            self.user.loop.frame(self.rng.choice((0.016, 0.016, 0.05, 0.3)))
        except Exception as error:
            error.add_note(f"The screens were {[type(each).__name__ for each in app.scenes.stack]}")
            raise
        while not app.scenes.stack:
            self.user.open_home()
        self.slowest = max(self.slowest, (time.thread_time() - began, self.user.where))
        self.visited[self.user.where] += 1
        if self.user.where == "HomeScene" and not app.scenes.changing and self.rng.random() < 0.02:
            function = self.rng.choice(SOLVERS)

            def theirs(app, board):
                return make_scene(app, function, [board.to_grid()], as_part="solveRectangula")

            app.scenes.push(open_editor_alone(app, theirs))
        if self.user.where in ("PlayScene", "CampaignScene"):
            self.hurry(self.user.scene.world, self.rng.random())

    def hurry(self, world, roll):
        """Or the upgrades, the ending and the game over would never be reached."""
        if roll < 0.02:
            for ship in world.ships:
                ship.player.lives = 1
                ship.die(world)
        elif roll < 0.05 and self.user.where == "CampaignScene" and not world.offer:
            world.wave_number = self.rng.choice((2, 3, 4, 9, 14, 19, 24, 25, 25))
            world._handle_empty_fleet()
            world._lull = 1

    def act(self):
        """Post something, and return how many events that took."""
        rng, roll = self.rng, self.rng.random()
        width, height = pygame.display.get_surface().get_size()
        point = rng.randint(-5, width + 5), rng.randint(-5, height + 5)
        if roll < 0.36:
            tap(rng.choice(KEYS))
            return 2
        if roll < 0.48:
            widgets = self.user.scene.form.widgets
            if widgets and rng.random() < 0.5:
                box = rng.choice(widgets).box
                point = self.user.pixel((box.x + box.w * rng.random(), box.centre[1]))
            post(pygame.MOUSEBUTTONDOWN, pos=point, button=1)
            post(pygame.MOUSEBUTTONUP, pos=point, button=1)
            return 2
        if roll < 0.88:
            kind = rng.choice(
                (
                    pygame.MOUSEMOTION,
                    pygame.MOUSEMOTION,
                    pygame.MOUSEBUTTONDOWN,
                    pygame.MOUSEBUTTONUP,
                )
            )
            post(kind, pos=point, button=rng.choice((1, 1, 1, 2, 3)))
        elif roll < 0.91:
            post(pygame.MOUSEWHEEL, x=0, y=rng.choice((-3, -1, 1, 1, 4)))
        elif roll < 0.94:
            post(
                rng.choice((pygame.KEYDOWN, pygame.KEYUP)),
                **key_fields(rng.choice(KEYS)),
            )
        else:
            self.act_rarely(rng.randrange(9))
        return 1

    def act_rarely(self, which):
        rng = self.rng
        if which == 0 and rng.random() < 0.3:
            pygame.display.set_mode(rng.choice(SIZES), pygame.RESIZABLE)
        elif which == 1:
            post(rng.choice((pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWLEAVE)))
        elif which == 2:
            path = self.user.folder.parent / "dropped.txt"
            path.write_bytes(
                rng.choice(TEXTS).encode() if rng.random() < 0.8 else rng.randbytes(50)
            )
            post(
                pygame.DROPFILE,
                file=str(rng.choice((path, path, path.parent, path / "none"))),
            )
        elif which == 3:
            post(pygame.DROPTEXT, text=rng.choice(TEXTS))
        elif which == 4:
            post(
                rng.choice((pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP)),
                button=rng.randrange(16),
            )
        elif which == 5:
            post(pygame.JOYAXISMOTION, axis=rng.randrange(4), value=rng.uniform(-1, 1))
        elif which == 6:
            post(
                rng.choice((pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED)),
                device_index=9,
                instance_id=9,
            )
        elif which == 7 and rng.random() < 0.05:
            tap("f11")
        else:
            post(pygame.WINDOWFOCUSGAINED)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", OOPY_HOME=str(home))
        monkey = Monkey(User(home), options.seed)
        monkey.run(options.events)
        monkey.user.restart()
        print(f"{options.events:,} events. Frames on each screen: {dict(monkey.visited)}")
        print("The slowest frame took {:.3f} s of CPU, on {}.".format(*monkey.slowest))
        print("Saves set aside:", [path.name for path in home.glob("*.damaged-*")])


if __name__ == "__main__":
    main()
