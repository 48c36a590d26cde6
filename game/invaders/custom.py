"""Checks the class of a student's own invader, and the values that it takes on."""

from collections.abc import Sequence

from game.engine.model.words import listing
from game.invaders.content import drawing_of, invaders_design, sprites
from game.invaders.model.design import Design
from game.invaders.model.invader import COLOURS, Invader
from solvers.arguments import whole_number

WIDEST, TALLEST = 17, 14  # a place in the fleet


def design_with(custom: Sequence[type[Invader]]) -> Design:
    """Return the game's design, with a student's invaders in it."""
    design = invaders_design()
    return design._replace(custom=custom, check=check_values) if custom else design


def checked_kinds(classes: object) -> list[type[Invader]]:
    if not isinstance(classes, list | tuple):
        raise TypeError(
            f"invaders must be a list of classes, such as [Healer], not {classes!r:.40}"
        )
    return [_checked(each) for each in classes]


def _checked(kind: object) -> type[Invader]:
    if isinstance(kind, Invader):
        raise TypeError(f"give the class {type(kind).__name__} itself, with no brackets after it")
    if not (isinstance(kind, type) and issubclass(kind, Invader)):
        raise TypeError(f"{kind!r:.40} is not a subclass of Invader")
    check_values(kind)
    return kind


def check_values(kind: Invader | type[Invader]) -> None:
    """Of a class, and again of each invader, since its own methods may set them."""
    name = kind.__name__ if isinstance(kind, type) else type(kind).__name__
    whole_number(kind.points, f"{name}.points", least=0)
    whole_number(kind.hit_points, f"{name}.hit_points", least=1)
    if kind.points > 1_000_000:
        raise ValueError(f"{name}.points is past the limit of 1,000,000")
    if kind.colour not in ("", *COLOURS):
        raise ValueError(
            f"{name}.colour must be {listing(list(COLOURS), 'or')}, not {kind.colour!r:.40}"
        )
    _check_sprite(kind.sprite, f"{name}.sprite")


def _check_sprite(text: object, name: str) -> None:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a drawing in text, not {text!r:.40}")
    if text in sprites():
        return
    if not set(text) - set(". \n\t") or text.isidentifier():
        raise ValueError(
            f"{name} has nothing drawn in it: write rows of # for a dot and . for none"
        )
    rows = drawing_of(text)
    if (width := len(rows[0])) > WIDEST or len(rows) > TALLEST:
        raise ValueError(
            f"{name} is {width} by {len(rows)}, past the limit of {WIDEST} by {TALLEST}"
        )
