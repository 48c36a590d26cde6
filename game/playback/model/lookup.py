"""How Python finds a name for an object, as a row of a table and in words."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from game.engine.model.marks import Mark, Sentence, Text, say, word
from game.playback.model.lineage import SUPER, Lineage, Member

SELF = "self"  # the name of the first column, which is the object's own


class Lookup:
    """The search for one name. A *column* is an index into the lineage."""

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
        """The column in which it is found, and those that this goes on to."""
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
        """The class whose value the object has too, as it does when `__init__` copies it."""
        own, nearest = self.members.get(0), next((each for each in self.members if each), 0)
        return nearest if own and own.text and nearest and self.members[nearest] == own else None

    def column_of(self, class_name: str) -> int:
        """It is past the end for a class that has no column, such as `object`."""
        return [*(each.name for each in self.lineage), class_name].index(class_name)

    def owner(self, column: int) -> Mark:
        return word(self.lineage[column].name, "cyan")


class LookupTable(NamedTuple):
    """The rows to show. The first column of their lineage is the object's own."""

    lineage: Lineage
    names: Sequence[str]
    setters: dict[str, int]  # for an attribute of the object, the column whose method set it
    flagged: frozenset[str] = frozenset()  # names that are mistakes
    hidden: str = ""  # a name whose row is a question
    just_set: frozenset[str] = frozenset()  # attributes that the latest line has set
    room_for: int = 0  # rows. Those that it has keep their height as more appear


class LitLookup(NamedTuple):
    """The row to pick out."""

    name: str
    columns: Sequence[int] = ()  # whose method has run. With none, those that it would use
    share: float = 1  # how far the search has come along the row
    chosen: int | None = None  # the column whose code was asked for


def explain_finding(lookup: Lookup) -> Sentence:
    """Say where the name is found, and which classes lack it."""
    first = lookup.used[0]
    member, owner = lookup.members[first], lookup.owner(first)
    value = f": {member.text}" if member.text else ""
    passed = [lookup.owner(column) for column in range(1, first)]
    if first == 0:
        return (f"The object has its own {lookup.name}{value}.",)
    if not passed:
        ending = ", so that runs." if member.is_code else f"{value}."
        return owner, f" has its own {lookup.label}{ending}"
    lacking = _join(passed) if len(passed) < 4 else (passed[0], " and the next classes")
    verb, ending = "has" if len(passed) == 1 else "have", "runs" if member.is_code else "is used"
    return *lacking, f" {verb} no {lookup.label}, so ", owner, f"’s {ending}{value}."


def explain_lookup(lookup: Lookup, ran: Sequence[int] = ()) -> list[Text]:
    """Say where the name is found, where it goes on, and what it overrides."""
    first, *rest = ran or lookup.used
    lines: list[Text] = [with_quote(explain_finding(lookup), lookup.members[first])]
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
        said = "It overrides ", lookup.owner(nearest), f"’s: {text}." if text else "’s."
        lines.append(with_quote(said, lookup.members[nearest]))
    return lines


def with_quote(said: Sentence, member: Member) -> Sentence:
    """Add what the method's docstring says."""
    if not member.about:
        return said
    return *said[:-1], f"{str(said[-1]).removesuffix('.')}: “{member.about}”"


def _join(marks: Sequence[Mark], suffix: str = "") -> Sentence:
    parts: list[str | Mark] = []
    for index, mark in enumerate(marks):
        before = "" if index == 0 else " and " if index == len(marks) - 1 else ", "
        parts += filter(None, (before, mark, suffix))
    return tuple(parts)
