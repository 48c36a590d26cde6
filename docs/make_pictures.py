"""Makes the pictures of the README by playing the real app: python -m docs.make_pictures"""

import os
import tempfile
from pathlib import Path
from random import Random

import pygame
from PIL import Image

from game.engine.content import ASSETS
from game.invaders.model.shots import Orb
from game.knight.content import shapes
from game.rectangula.model.attempt import RectangulaAttempt
from game.shell import cli
from game.watcher.process.request import Request
from game.watcher.ui.scene import WatchScene
from solvers.cells import cell_name
from solvers.rectangula.generate.generator import generate
from solvers.rectangula.hints.reasoning import Grade
from tests.user import User, bot_plays

FOLDER = Path(__file__).parent / "pictures"


def picture() -> Image.Image:
    screen = pygame.display.get_surface()
    return Image.frombytes("RGB", screen.get_size(), pygame.image.tobytes(screen, "RGB"))


def home(user: User) -> None:
    user.frames(150)


def invaders(user: User) -> None:
    world = bot_plays(user, wave=15, seed=4, players=2)
    user.frames(30)  # past the fade between screens
    user.until(lambda: sum(isinstance(actor, Orb) for actor in world.actors) > 7)
    user.frames(1)


def hint(user: User) -> None:
    user.press("board")
    user.scene.begin(RectangulaAttempt(generate(8, 8, Grade.HARD, Random(3))))
    while not (
        user.scene.hint
        and user.scene.hint.page.sides
        and user.scene.hint.hint.technique == "What if"
    ):
        user.press("h")
    user.wait(8)


def front(user: User) -> None:
    user.press("2")
    user.wait(2)


def nim(user: User) -> None:
    user.press("sticks", "c")
    user.wait(8)


def tree(user: User) -> None:
    user.frames(6)
    user.press("k", "return", "right", "g", *"7606", "return")
    user.until(lambda: not user.scene.moving)
    user.press("n")
    user.wait(8)


def watch(user: User) -> None:
    user.press("w")
    user.click("Fibonacci")
    user.press("home", *["down"] * 16)
    user.wait(8)


def asking(user: User) -> None:
    program = user.folder / "sorting.py"
    right = (ASSETS / "watcher" / "merge_sort.py").read_text("utf-8")
    program.write_text(right.replace(" + b[j:]", ""), "utf-8")
    request = Request.for_file(program, "merge_sort([5, 2, 8, 1, 9, 3, 7, 4])")
    user.app.scenes.push(WatchScene(user.app, request))
    user.settle()
    user.press("a", "n")
    user.wait(8)


def classes(user: User) -> None:
    user.press("i", "n")
    user.until(lambda: user.scene.call)
    user.wait(2)


def main() -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    for scenario in (home, invaders, hint, front, nim, tree, watch, asking, classes):
        with tempfile.TemporaryDirectory() as folder:
            user = User(Path(folder))
            scenario(user)
            picture().save(FOLDER / f"{scenario.__name__}.png", optimize=True)
            user.app.close()
    heart = shapes()["Heart"]
    holes = ",".join(map(cell_name, heart.holes))
    shape = ["knight", str(heart.rows), str(heart.cols), "--holes", holes, "--closed"]
    cli.main(["solve", *shape, "--force", "--film", str(FOLDER / "tour.gif")])
    tour = ["knight", "5", "5", "--start", "E5", "--strategy", "plain"]
    cli.main(["solve", *tour, "--force", "--film", str(FOLDER / "search.gif")])


if __name__ == "__main__":
    main()
