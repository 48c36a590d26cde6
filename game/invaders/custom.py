"""The checks on a student's own invader classes and their values."""

from collections.abc import Sequence

from game.engine.model.words import join_words
from game.invaders.content import load_design, load_sprites, parse_drawing
from game.invaders.model.design import Design
from game.invaders.model.invader import COLOURS, Invader
from solvers.arguments import check_integer

# The size of the largest sprite that fits in the grid of invaders, in pixels.
MAX_WIDTH, MAX_HEIGHT = 17, 14


def design_with(custom: Sequence[type[Invader]]) -> Design:
    """Return the game's data (`Design`), with the student's invader classes `custom` added."""
    design = load_design()
    return design._replace(custom=custom, check=check_values) if custom else design


def check_kinds(classes: object) -> list[type[Invader]]:
    """Return `classes` as a list. Raise an error unless each is a valid subclass of `Invader`."""
    if not isinstance(classes, list | tuple):
        raise TypeError(
            f"invaders must be a list of classes, such as [Healer], not {classes!r:.40}"
        )
    return [_check_kind(each) for each in classes]


def _check_kind(kind: object) -> type[Invader]:
    if isinstance(kind, Invader):
        raise TypeError(f"give the class {type(kind).__name__} itself, with no brackets after it")
    if not (isinstance(kind, type) and issubclass(kind, Invader)):
        raise TypeError(f"{kind!r:.40} is not a subclass of Invader")
    check_values(kind)
    return kind


def check_values(kind: Invader | type[Invader]) -> None:
    """Raise an error if the points, hit points, colour or sprite of `kind` are invalid.

    `kind` may be a class or a single invader, because an invader's methods can change its values.
    """
    name = kind.__name__ if isinstance(kind, type) else type(kind).__name__
    check_integer(kind.points, f"{name}.points", least=0)
    check_integer(kind.hit_points, f"{name}.hit_points", least=1)
    if kind.points > 1_000_000:
        raise ValueError(f"{name}.points is over the limit of 1,000,000")
    if kind.colour not in ("", *COLOURS):
        raise ValueError(
            f"{name}.colour must be {join_words(list(COLOURS), 'or')}, not {kind.colour!r:.40}"
        )
    _check_sprite(kind.sprite, f"{name}.sprite")


def _check_sprite(text: object, name: str) -> None:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a drawing in text, not {text!r:.40}")
    if text in load_sprites():
        return
    if not set(text) - set(". \n\t") or text.isidentifier():
        raise ValueError(
            f"{name} has nothing drawn in it: write rows of # for a dot and . for none"
        )
    rows = parse_drawing(text)
    if (width := len(rows[0])) > MAX_WIDTH or len(rows) > MAX_HEIGHT:
        raise ValueError(
            f"{name} is {width} by {len(rows)}, over the limit of {MAX_WIDTH} by {MAX_HEIGHT}"
        )
