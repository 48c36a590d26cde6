"""Finds the class in which Python finds an attribute or method, and explains this in words."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from game.engine.model.marks import Mark, Sentence, Text, say, word
from game.playback.model.lineage import SUPER, Lineage, Member

SELF = "self"  # the heading of the first column, which has the object's own attributes


class Lookup:
    """Python's search for one name: in the object, then in its class, then in each ancestor.

    Each of these places is a *column* of the table on screen, and an index into `lineage`.
    """

    def __init__(self, lineage: Lineage, name: str) -> None:
        self.lineage, self.name = lineage, name
        self.members: dict[int, Member] = {
            column: each.members[name]
            for column, each in enumerate(lineage)
            if name in each.members
        }

    @property
    def label(self) -> str:
        is_a_method = any(member.is_a_method for member in self.members.values())
        return f"{self.name}()" if is_a_method else self.name

    @cached_property
    def used(self) -> list[int]:
        """The table columns that Python uses for this name.

        These are the first class (or the object) that has the name, and each parent class whose
        version of the method is then called.
        """
        columns = list(self.members)[:1]
        for column in columns:
            later = [each for each in self.members if each > column]
            for target in self.members[column].goes_on_to:
                start = column if target == SUPER else self.column_of(target)
                columns += [each for each in later if each >= start][:1]
        return sorted(set(columns))

    @property
    def overridden(self) -> list[int]:
        return [column for column in self.members if column not in (*self.used, self.same_as)]

    @property
    def same_as(self) -> int | None:
        """The column of the class whose value equals the object's own value, or None.

        The values are equal when, for example, `__init__` copies a class attribute.
        """
        own, nearest = self.members.get(0), next((each for each in self.members if each), 0)
        return nearest if own and own.text and nearest and self.members[nearest] == own else None

    def column_of(self, class_name: str) -> int:
        """Return the column of a class, or the number of columns if the class has no column."""
        return [*(each.name for each in self.lineage), class_name].index(class_name)

    def owner(self, column: int) -> Mark:
        """Return the name of a column's class, as a coloured word for a sentence."""
        return word(self.lineage[column].name, "cyan")


class LookupTable(NamedTuple):
    """The contents of the table that shows where each name is found.

    The first entry of `lineage` has the object's own attributes.
    """

    lineage: Lineage
    names: Sequence[str]
    setters: dict[str, int]  # maps an attribute's name to the column of the class that set it
    flagged: frozenset[str] = frozenset()  # names that are marked as mistakes
    hidden: str = ""  # a name whose row shows question marks, for a quiz
    just_set: frozenset[str] = frozenset()  # attributes set by the line of code that just ran
    room_for: int = 0  # leave space for this many rows, so that new rows do not shrink the others


class LitLookup(NamedTuple):
    """The row of the lookup table that is highlighted."""

    name: str
    # The columns of the classes whose method has run. If this is empty, the table highlights the
    # classes that Python would use.
    columns: Sequence[int] = ()
    share: float = 1  # how far the animation has moved along the row, from 0 to 1
    chosen: int | None = None  # the column whose code the user has selected


def explain_finding(lookup: Lookup) -> Sentence:
    """Return a sentence that says which class has the name, and which earlier classes do not."""
    first = lookup.used[0]
    member, owner = lookup.members[first], lookup.owner(first)
    value = f": {member.text}" if member.text else ""
    skipped = [lookup.owner(column) for column in range(1, first)]
    if first == 0:
        return (f"The object has its own {lookup.name}{value}.",)
    if not skipped:
        ending = ", so that runs." if member.is_code else f"{value}."
        return owner, f" has its own {lookup.label}{ending}"
    without_name = _join(skipped) if len(skipped) < 4 else (skipped[0], " and the next classes")
    verb, ending = (
        "has" if len(skipped) == 1 else "have",
        "version runs" if member.is_code else "is used",
    )
    return *without_name, f" {verb} no {lookup.label}, so ", owner, f"’s {ending}{value}."


def explain_lookup(lookup: Lookup, ran: Sequence[int] = ()) -> list[Text]:
    """Return sentences that say which class has the name, and what it calls or overrides.

    `ran` lists the table columns of the classes whose method really ran, if those are known.
    """
    first, *rest = ran or lookup.used
    lines: list[Text] = [add_quote(explain_finding(lookup), lookup.members[first])]
    if rest:
        how = "with super() " if SUPER in lookup.members[first].goes_on_to else ""
        lines.append((f"It goes on {how}to ", *_join([*map(lookup.owner, rest)], "’s"), "."))
    elif lookup.same_as:
        lines.append(say("That is the same as {}’s.", lookup.owner(lookup.same_as)))
    elif first == 0 and lookup.overridden:
        lines.append(say("That hides {}’s.", lookup.owner(lookup.overridden[0])))
    elif lookup.overridden:
        nearest = lookup.overridden[0]
        text = lookup.members[nearest].text
        sentence = "It overrides ", lookup.owner(nearest), f"’s: {text}." if text else "’s."
        lines.append(add_quote(sentence, lookup.members[nearest]))
    return lines


def add_quote(sentence: Sentence, member: Member) -> Sentence:
    """Return the sentence, followed by a quote from the member's docstring if it has one."""
    if not member.about:
        return sentence
    return *sentence[:-1], f"{str(sentence[-1]).removesuffix('.')}: “{member.about}”"


def _join(marks: Sequence[Mark], suffix: str = "") -> Sentence:
    """Join words as in "A, B and C", with `suffix` after each word."""
    parts: list[str | Mark] = []
    for index, mark in enumerate(marks):
        before = "" if index == 0 else " and " if index == len(marks) - 1 else ", "
        parts += filter(None, (before, mark, suffix))
    return tuple(parts)
