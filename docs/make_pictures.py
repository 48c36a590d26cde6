"""Makes the pictures of the README by playing the real app: python -m docs.make_pictures

It needs the `docs` extra.
"""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import pygame
from PIL import Image

from tests.user import User, bot_plays

FOLDER = Path(__file__).parent / "pictures"


def picture() -> Image.Image:
    screen = pygame.display.get_surface()
    return Image.frombytes("RGB", screen.get_size(), pygame.image.tobytes(screen, "RGB"))


def home(user: User) -> None:
    user.frames(150)


def invaders(user: User) -> None:
    world = bot_plays(user, wave=9, seed=4)
    user.until(lambda: world.ship.power and len(user.scene.field.effects) > 25)


def hint(user: User) -> None:
    user.press("2", "n")
    user.click("Allotments")
    user.press(*"hhh" * 3, "h")
    while len(user.scene.lesson.advice.points) < 2:
        user.press(*"hhh")
    user.press("h")
    user.wait(8)


def nim(user: User) -> None:
    user.press("4", "c", "h")
    user.wait(8)


def search(user: User) -> list[Image.Image]:
    user.resize(960, 600)
    user.press("3", "s", "+", "+")
    user.app.toasts.waiting.clear()
    user.frames(10)
    frames = []
    while not user.scene.playback.at_end:
        user.frames(1, 1 / 16)
        frames.append(picture())
    user.wait(1)
    return [*frames, picture()]


def played(scenario: Callable[[User], list[Image.Image] | None]) -> list[Image.Image]:
    with tempfile.TemporaryDirectory() as folder:
        user = User(Path(folder))
        frames = scenario(user) or [picture()]
        user.app.close()
    return frames


def main() -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    for scenario in (home, invaders, hint, nim):
        played(scenario)[0].save(FOLDER / f"{scenario.__name__}.png", optimize=True)
    frames = played(search)
    both = Image.new("RGB", (frames[0].width, 2 * frames[0].height))
    both.paste(frames[len(frames) * 3 // 5])
    both.paste(frames[-1], (0, frames[0].height))
    palette = both.quantize(255)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [60] * len(rest) + [2500]
    first.save(FOLDER / "search.gif", save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
