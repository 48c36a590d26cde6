"""The tool that writes the picture files. Run `python -m assets.invaders.paint` after a change."""

from pathlib import Path

from assets.invaders.large_sprites import draw_large_sprites
from assets.invaders.skies import paint_skies

FOLDER = Path(__file__).with_name("pictures")


def main() -> None:
    for name, frames in draw_large_sprites().items():
        for number, frame in enumerate(frames):
            frame.save(FOLDER / f"{name}-{number}.png", optimize=True)
    for name, layer in paint_skies().items():
        layer.save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
