"""The search for misspelt names in a student's invader, such as `Shoot` for `shoot`."""

import dis
from typing import NamedTuple

from game.engine.model.spelling import find_name_meant, is_surely_misspelt
from game.engine.model.words import make_printable
from game.invaders.model.invader import Invader
from game.playback.model.lineage import function_of

SETTINGS = ("points", "hit_points", "sprite", "colour")
HOOKS = ("act", "shoot", "hurt", "destroyed")
OVERRIDABLE = (*HOOKS, "__init__")


class NearMiss(NamedTuple):
    """A misspelt name in a student's class, and the name that the student probably meant."""

    kind: type
    written: str
    meant: str

    @property
    def text(self) -> str:
        verb, end = ("calls", "()") if self.meant in OVERRIDABLE else ("reads", "")
        return make_printable(
            f"{self.kind.__name__} has {self.written}{end}, which the game never {verb}. "
            f"The right name is {self.meant}{end}."
        )


def custom_classes_of(kind: type) -> list[type]:
    """Return the class `kind` and its ancestors, without `Invader` and the classes above it."""
    return [each for each in kind.__mro__ if each not in Invader.__mro__]


def find_near_misses(kind: type) -> list[NearMiss]:
    """Return the misspelt names in a student's invader class.

    The search covers the class, its ancestors that the student wrote, and the attributes that their
    methods set.
    """
    own = custom_classes_of(kind)
    functions = [f for each in own for f in map(function_of, vars(each).values()) if f]
    instructions = [each for function in functions for each in dis.get_instructions(function)]
    stored = [each.argval for each in instructions if each.opname == "STORE_ATTR"]
    read = {each.argval for each in instructions if each.opname.startswith("LOAD_")}
    defined = {name: each for each in own for name in vars(each)}
    found = []
    for name, owner in (dict.fromkeys(stored, kind) | defined).items():
        is_a_method = function_of(vars(owner).get(name)) is not None
        meant = find_name_meant(name, OVERRIDABLE if is_a_method else SETTINGS)
        if not meant or hasattr(Invader, name) or name == "color":
            continue
        # The student may have chosen this name on purpose, if the student's code reads it, or if
        # the class also has the correct name.
        is_read = name in read and (is_a_method or not is_surely_misspelt(name, meant))
        if not (is_read or meant in defined or meant in stored):
            found.append(NearMiss(owner, name, meant))
    return found
