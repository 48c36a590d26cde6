"""All that the screen says of one class: its table, and the words on its card."""

from abc import ABC
from collections import defaultdict
from collections.abc import Sequence

from game.classes.model.calls import CaughtCall, calls_to_catch
from game.classes.model.class_tree import Kind, is_ours, parent_of
from game.engine.model.entity import Entity
from game.engine.model.marks import Page, Sentence, page, say, word
from game.engine.model.words import list_the_first, printable
from game.invaders.model.fleet import Fleet
from game.invaders.model.invader import Invader
from game.invaders.model.near_misses import HOOKS, NearMiss, find_near_misses
from game.playback.model.lineage import Lineage, Namespace, first_sentence, read_class, read_value
from game.playback.model.lookup import (
    SELF,
    Lookup,
    LookupTable,
    explain_finding,
    explain_lookup,
    with_quote,
)

INVADER_VALUES = ("points", "hit_points", "sprite")
INVADER_ACTIONS = ("fire", "dive")
MOST_NAMED = 3  # methods in one phrase


class Inspection:
    """A class that has been chosen. Its `entity` is an object of it, once there is one."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.entity: Entity | None = None
        self.classes = [each for each in kind.__mro__ if each not in (ABC, object)]
        self._lineage = tuple(map(read_class, self.classes))
        self.near_misses = find_near_misses(kind) if not is_ours(kind) else []
        self._first_names = self._choose_first_names()

    def _choose_first_names(self) -> list[str]:
        """A student's hooks, and all that a student wrote. Of our own classes, what they change."""
        is_an_invader = issubclass(self.kind, Invader)
        names = [*INVADER_VALUES, *HOOKS] if is_an_invader else []
        for column, (kind, own) in enumerate(zip(self.classes, self._lineage, strict=False)):
            if not is_ours(kind):
                names += own.members
            elif column == 0 and kind is not Invader:
                shown = (n for n in own.members if not n.startswith("_") and n != "about")
                names += (name for name in shown if self._is_a_change(name))
        names += INVADER_ACTIONS if is_an_invader else calls_to_catch(self.kind)
        names += [miss.meant for miss in self.near_misses]
        return [*dict.fromkeys([*names, "__init__"])]

    def _is_a_change(self, name: str) -> bool:
        """Whether the class adds a method of this name, or overrides a value."""
        lookup = Lookup(self._lineage, name)
        return lookup.members[0].is_code or len(lookup.members) > 1

    def table(self, *, has_every_name: bool = False, also: Sequence[str] = ()) -> LookupTable:
        """`also` are names that must be among its rows."""
        lineage = self._lineage_with_self()
        flagged = [miss.written for miss in self.near_misses]
        names = [*self._first_names, *flagged]
        if has_every_name:
            names += [name for each in (*self._lineage, lineage[0]) for name in each.members]
        known = [n for n in dict.fromkeys([*names, *also]) if Lookup(lineage, n).members]
        for miss in self.near_misses:  # each stands above the name that was meant
            if miss.written in known:
                known.remove(miss.written)
                known.insert(known.index(miss.meant), miss.written)
        return LookupTable(lineage, known, {}, frozenset(flagged))

    def lookup(self, name: str) -> Lookup:
        return Lookup(self._lineage_with_self(), name)

    def _lineage_with_self(self) -> Lineage:
        own = {name: read_value(x) for name, x in vars(self.entity).items()} if self.entity else {}
        return Namespace(SELF, own), *self._lineage

    def columns_run(self, call: CaughtCall) -> list[int]:
        return sorted(self.classes.index(owner) + 1 for owner in call.lines)

    @property
    def subtitle(self) -> str:
        about = vars(self.kind).get("about")
        said = about if isinstance(about, str) else first_sentence(self.kind.__doc__)
        name = self.kind.__name__
        return printable(f"{name}: {said[0].lower()}{said[1:]}" if said else name)[:90]

    def describe_class(self) -> Page:
        """Say whose child it is, which methods are its own, and which it inherits."""
        name, parent = word(self._lineage[0].name, "cyan"), parent_of(self.kind)
        if parent is None:
            return page(say("{} is the root.", name), "Every other class here inherits from it.")
        owners: dict[int, list[Lookup]] = defaultdict(list)
        lineage = self._lineage_with_self()
        for lookup in (Lookup(lineage, name) for name in self._first_names):
            if lookup.label.endswith("()") and lookup.name not in ("__init__", *INVADER_ACTIONS):
                owners[lookup.used[0]].append(lookup)
        lines = [_describe_methods(column, owners[column]) for column in sorted(owners)[:2]]
        article = _article_for(parent.__name__)
        return page(say(f"{{}} is {article} {{}}.", name, word(parent.__name__, "cyan")), *lines)

    def describe_descendant(self, entity: Entity) -> str:
        name, base = type(entity).__name__, self.kind.__name__
        return printable(f"The ringed {name} is {_article_for(base)} {base} too.")

    def describe_near_miss(self, miss: NearMiss) -> Page:
        title = say("Did you mean {}?", word(miss.meant, "yellow"))
        in_the_classes = Lookup((Namespace(SELF, {}), *self._lineage), miss.meant)
        return page(title, miss.text, explain_finding(in_the_classes))

    def describe_name(self, name: str, column: int) -> Page:
        """`column` is the one that was clicked."""
        for miss in self.near_misses:
            if miss.written == name:
                return self.describe_near_miss(miss)
        lookup = self.lookup(name)
        if not lookup.members:  # only the object had it, and that has gone
            return self.describe_class()
        if column in lookup.overridden:
            title = say(f"{{}}’s {lookup.label} is overridden.", lookup.owner(column))
            return page(
                title, explain_finding(lookup), "The code shown is the one that is not used."
            )
        title = say("Python looks for {}.", word(lookup.label, "yellow"))
        return page(title, *explain_lookup(lookup))

    def describe_call(self, call: CaughtCall) -> Page:
        lookup = self.lookup(call.name)
        title = f"{_name_caller(call)} called ", word(lookup.label, "yellow"), "."
        return page(title, *explain_lookup(lookup, self.columns_run(call)))


def _name_caller(call: CaughtCall) -> str:
    if call.caller is call.entity:
        return f"Its {call.caller_name}()" if call.caller_name in HOOKS else "The game"
    if isinstance(call.caller, Entity):
        name = type(call.caller).__name__
        return f"{_article_for(name).title()} {name}"
    return "The fleet" if isinstance(call.caller, Fleet) else "The game"


def _article_for(noun: str) -> str:
    return "an" if noun[:1].lower() in "aeiou" else "a"


def _describe_methods(column: int, lookups: list[Lookup]) -> Sentence:
    """Name the methods that are found in one column."""
    labels = [each.label for each in lookups]
    named = list_the_first(labels[: MOST_NAMED - 1] if labels[MOST_NAMED:] else labels, len(labels))
    if column == 1:
        return (f"It has its own {named}.",)
    said = f"It inherits {named} from ", lookups[0].owner(column), "."
    return with_quote(said, lookups[0].members[column]) if len(lookups) == 1 else said
