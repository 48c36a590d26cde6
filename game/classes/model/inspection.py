"""What the Classes screen says about one class: its table of names, and the explanations."""

from abc import ABC
from collections import defaultdict
from collections.abc import Sequence

from game.classes.model.calls import CaughtCall, list_methods_to_catch
from game.classes.model.class_tree import Kind, is_ours, parent_of
from game.engine.model.entity import Entity
from game.engine.model.marks import Page, Sentence, page, say, word
from game.engine.model.words import list_the_first, make_printable
from game.invaders.model.fleet import Fleet
from game.invaders.model.invader import Invader
from game.invaders.model.near_misses import HOOKS, NearMiss, find_near_misses
from game.playback.model.lineage import Lineage, Namespace, first_sentence, read_class, read_value
from game.playback.model.lookup import (
    SELF,
    Lookup,
    LookupTable,
    add_quote,
    explain_finding,
    explain_lookup,
)

INVADER_VALUES = ("points", "hit_points", "sprite")
INVADER_ACTIONS = ("fire", "dive")
MAX_NAMED = 3  # the maximum number of methods to name in one sentence


class Inspection:
    """The facts about one class, `kind`. `entity` is an object of that class, or None.

    In its table, column 0 is the object, column 1 is the class, and the ancestors follow.
    """

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.entity: Entity | None = None
        self.classes = [each for each in kind.__mro__ if each not in (ABC, object)]
        self._lineage = tuple(map(read_class, self.classes))
        self.near_misses = find_near_misses(kind) if not is_ours(kind) else []
        self._default_names = self._choose_default_names()

    def _choose_default_names(self) -> list[str]:
        """Return the names that the table shows by default.

        These are the names that a student can override, all the names in a student's classes, and
        the names that the chosen class adds or overrides.
        """
        is_an_invader = issubclass(self.kind, Invader)
        names = [*INVADER_VALUES, *HOOKS] if is_an_invader else []
        for column, (kind, own) in enumerate(zip(self.classes, self._lineage, strict=False)):
            if not is_ours(kind):
                names += own.members
            elif column == 0 and kind is not Invader:
                shown = (n for n in own.members if not n.startswith("_") and n != "about")
                names += (name for name in shown if self._is_a_change(name))
        names += INVADER_ACTIONS if is_an_invader else list_methods_to_catch(self.kind)
        names += [miss.meant for miss in self.near_misses]
        return [*dict.fromkeys([*names, "__init__"])]

    def _is_a_change(self, name: str) -> bool:
        """Return whether the class defines `name` as a method, or overrides an inherited value."""
        lookup = Lookup(self._lineage, name)
        return lookup.members[0].is_code or len(lookup.members) > 1

    def make_table(self, *, show_all_names: bool = False, also: Sequence[str] = ()) -> LookupTable:
        """Return the table that shows where each name is defined. `also` lists extra rows."""
        lineage = self._make_full_lineage()
        flagged = [miss.written for miss in self.near_misses]
        names = [*self._default_names, *flagged]
        if show_all_names:
            names += [name for each in (*self._lineage, lineage[0]) for name in each.members]
        known = [n for n in dict.fromkeys([*names, *also]) if Lookup(lineage, n).members]
        for miss in self.near_misses:  # put each misspelt name just above the correct name
            if miss.written in known:
                known.remove(miss.written)
                known.insert(known.index(miss.meant), miss.written)
        return LookupTable(lineage, known, {}, frozenset(flagged))

    def look_up(self, name: str) -> Lookup:
        """Return Python's search for `name`: in the object, its class, and then each ancestor."""
        return Lookup(self._make_full_lineage(), name)

    def _make_full_lineage(self) -> Lineage:
        """Return the places where Python looks for a name, starting with the object itself."""
        own = {name: read_value(x) for name, x in vars(self.entity).items()} if self.entity else {}
        return Namespace(SELF, own), *self._lineage

    def find_columns_run(self, call: CaughtCall) -> list[int]:
        """Return the table columns of the classes whose version of the method ran in `call`."""
        return sorted(self.classes.index(owner) + 1 for owner in call.lines)

    @property
    def subtitle(self) -> str:
        """The class's name and a short description of it, for the top of the screen."""
        about = vars(self.kind).get("about")
        text = about if isinstance(about, str) else first_sentence(self.kind.__doc__)
        name = self.kind.__name__
        return make_printable(f"{name}: {text[0].lower()}{text[1:]}" if text else name)[:90]

    def describe_class(self) -> Page:
        """Return text that names the class's parent, and the class's own and inherited methods."""
        name, parent = word(self._lineage[0].name, "cyan"), parent_of(self.kind)
        if parent is None:
            return page(say("{} is the root.", name), "Every other class here inherits from it.")
        owners: dict[int, list[Lookup]] = defaultdict(list)
        lineage = self._make_full_lineage()
        for lookup in (Lookup(lineage, name) for name in self._default_names):
            if lookup.label.endswith("()") and lookup.name not in ("__init__", *INVADER_ACTIONS):
                owners[lookup.used[0]].append(lookup)
        lines = [_describe_methods(column, owners[column]) for column in sorted(owners)[:2]]
        article = _choose_article(parent.__name__)
        return page(say(f"{{}} is {article} {{}}.", name, word(parent.__name__, "cyan")), *lines)

    def describe_descendant(self, entity: Entity) -> str:
        """Return a sentence like "The circled Diver is an Invader too." about `entity`."""
        name, base = type(entity).__name__, self.kind.__name__
        return make_printable(f"The circled {name} is {_choose_article(base)} {base} too.")

    def describe_near_miss(self, miss: NearMiss) -> Page:
        """Return text about a misspelt name in a student's class."""
        title = say("Did you mean {}?", word(miss.meant, "yellow"))
        in_the_classes = Lookup((Namespace(SELF, {}), *self._lineage), miss.meant)
        return page(title, miss.text, explain_finding(in_the_classes))

    def describe_name(self, name: str, column: int) -> Page:
        """Return text that explains how Python finds `name`. `column` is the clicked column."""
        for miss in self.near_misses:
            if miss.written == name:
                return self.describe_near_miss(miss)
        lookup = self.look_up(name)
        if not lookup.members:  # the name belonged only to an object that no longer exists
            return self.describe_class()
        if column in lookup.overridden:
            title = say(f"{{}}’s {lookup.label} is overridden.", lookup.owner(column))
            return page(
                title, explain_finding(lookup), "The code shown is the one that is not used."
            )
        title = say("Python looks for {}.", word(lookup.label, "yellow"))
        return page(title, *explain_lookup(lookup))

    def describe_call(self, call: CaughtCall) -> Page:
        """Return text that says which object made `call`, and how Python found the method."""
        lookup = self.look_up(call.name)
        title = f"{_describe_caller(call)} called ", word(lookup.label, "yellow"), "."
        return page(title, *explain_lookup(lookup, self.find_columns_run(call)))


def _describe_caller(call: CaughtCall) -> str:
    """Return the words for whoever made a call, such as "The fleet" or "A Bullet"."""
    if call.caller is call.entity:
        return f"Its {call.caller_name}()" if call.caller_name in HOOKS else "The game"
    if isinstance(call.caller, Entity):
        name = type(call.caller).__name__
        return f"{_choose_article(name).title()} {name}"
    return "The fleet" if isinstance(call.caller, Fleet) else "The game"


def _choose_article(noun: str) -> str:
    return "an" if noun[:1].lower() in "aeiou" else "a"


def _describe_methods(column: int, lookups: list[Lookup]) -> Sentence:
    """Return a sentence that lists the methods that Python finds in one column of the table."""
    labels = [each.label for each in lookups]
    named = list_the_first(labels[: MAX_NAMED - 1] if labels[MAX_NAMED:] else labels, len(labels))
    if column == 1:
        return (f"It has its own {named}.",)
    text = f"It inherits {named} from ", lookups[0].owner(column), "."
    return add_quote(text, lookups[0].members[column]) if len(lookups) == 1 else text
