"""Builds the table that shows in which class Python finds each method or attribute of an object."""

import ast
from bisect import bisect_right
from collections import defaultdict
from operator import attrgetter
from typing import NamedTuple

from game.engine.model.marks import Text, say
from game.engine.model.spelling import find_name_meant
from game.engine.model.words import make_printable
from game.playback.model.lineage import SUPER, Lineage, Member, Namespace
from game.playback.model.lookup import SELF, LitLookup, Lookup, LookupTable, explain_finding
from game.watcher.model.bugs import Bug
from game.watcher.model.finding import Finding
from game.watcher.model.inheritance.classes import INIT
from game.watcher.model.recording import Call, Event, ProgramRecording
from game.watcher.model.values import Ref, Value, is_same_value

# If a class has more names than this, its table shows only the names that are called, that are
# overridden, or that are spelt almost like another name.
FEW_NAMES = 5
MAX_VERSIONS = 200  # to find when an attribute was set, search this many past states of its object
MAX_VALUE_LENGTH = 18  # the maximum length of a value in the table, in characters


class ClassRows(NamedTuple):
    """The columns and method rows of a lookup table, shared by all the objects of one class."""

    lineage: Lineage
    names: list[str]


class ProgramLookups:
    """The method lookups in a recording, for each call on an object whose class has a parent."""

    def __init__(self, recording: ProgramRecording, calls: list[Call]) -> None:
        self._recording = recording
        has_subclasses = any(container.lineage for container in recording.containers)
        methods = [call for call in calls if call.function.owner] if has_subclasses else []
        self._called = {call.function.name for call in methods if call.function.parameters}
        sources = recording.sources if methods else []
        nodes = [node for source in sources for node in ast.walk(source.tree)]
        self._own_classes = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
        self._changing = {  # attributes that are assigned without `self`, as in `Dog.count = 1`
            node.attr
            for node in nodes
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            if getattr(node.value, "id", "") != SELF
        }
        self._rows: dict[int, ClassRows | None] = {}  # a cache, keyed by `id(lineage)`
        self.objects: dict[Call, Ref] = {}  # the `self` of each method call that has a lookup table
        rows_of: dict[Ref, ClassRows] = {}
        for call in methods:
            instance = call.first_argument
            if isinstance(instance, Ref) and (rows := self._get_rows(instance)):
                if call.function.owner in (each.name for each in rows.lineage):
                    self.objects[call] = instance
                rows_of[instance] = rows
        all_names: dict[int, set[str]] = defaultdict(set)
        for instance, rows in rows_of.items():
            attributes = recording.memory(len(recording)).attributes(instance)
            all_names[id(rows)].update(rows.names, attributes)
        self._calls = list(self.objects)
        self.most_rows = max(map(len, all_names.values()), default=0) if self.objects else 0

    def _get_rows(self, instance: Ref) -> ClassRows | None:
        """Return the cached table rows for the class of `instance`, or None if it has no table."""
        lineage = self._recording.containers[instance.number].lineage
        if id(lineage) not in self._rows:
            self._rows[id(lineage)] = self._make_rows(lineage)
        return self._rows[id(lineage)]

    def _make_rows(self, lineage: Lineage) -> ClassRows | None:
        """Return the columns and rows for a class, or None if there is only one column.

        A library class gets a column only if one of the program's classes overrides a name in it.
        """
        own = [each for each in lineage if each.name in self._own_classes]
        names = [*dict.fromkeys(name for each in reversed(own) for name in each.members)]
        kept = (each for each in lineage if each in own or each.members.keys() & set(names))
        lineage = tuple(map(self._hide_stale_values, kept))
        if len(lineage) < 2:
            return None
        similar = {name: find_name_meant(name, names) for name in names}
        if len(names) > FEW_NAMES:
            overridden = {name for name in names if len(Lookup(lineage, name).members) > 1}
            names = [name for name in names if name in self._called | overridden or similar[name]]
        # Put `__init__` last, so that its row is just above the rows of the attributes.
        return ClassRows(lineage, sorted(names, key=lambda name: INIT in (name, similar[name])))

    def _hide_stale_values(self, namespace: Namespace) -> Namespace:
        """Return a copy of a class without the text of the values that the program may change.

        A class's values are recorded only once, so that text could be out of date.
        """
        members = namespace.members.items()
        fresh = {n: x._replace(text="") if n in self._changing else x for n, x in members}
        return namespace._replace(members=fresh)

    def call_in_sight(self, call: Call, moment: int) -> Call | None:
        """Return the call whose object the table should show, or None if no call has a table.

        First try `call`, and then its callers, nearest first. If none of them has a table, use the
        last call with a table that has begun by `moment`.
        """
        waiting = (
            each for each in (call, *self._recording.ancestors(call)) if each in self.objects
        )
        index = max(0, bisect_right(self._calls, moment, key=attrgetter("began")) - 1)
        return next(waiting, self._calls[index]) if self._calls else None

    def _make_lineage(self, call: Call, own: dict[str, Member]) -> tuple[Lineage, list[str]]:
        """Return the columns and row names for a call's object, whose attributes are `own`."""
        rows = self._get_rows(self.objects[call])
        assert rows
        return (Namespace(SELF, own), *rows.lineage), rows.names

    def _make_lookup(self, call: Call) -> Lookup:
        return Lookup(self._make_lineage(call, {})[0], call.function.name)

    def table(self, call: Call, moment: int) -> LookupTable:
        """Return the lookup table for the object of `call`, with its attributes at `moment`."""
        instance, memory = self.objects[call], self._recording.memory(moment)
        attributes = memory.attributes(instance) if memory.was_seen(instance) else {}
        own = {
            make_printable(str(name)): Member(
                text=make_printable(memory.text(value, MAX_VALUE_LENGTH, ","))
            )
            for name, value in attributes.items()
        }
        lineage, names = self._make_lineage(call, own)
        columns = {each.name: column for column, each in reversed(list(enumerate(lineage)))}
        set_at = self._find_moments_set(instance, attributes, moment)
        owners = {name: self._find_owner_before(at) for name, at in set_at.items()}
        return LookupTable(
            lineage,
            [*dict.fromkeys([*names, *own])],
            {name: columns[owner] for name, owner in owners.items() if owner in columns},
            just_set=frozenset(name for name, at in set_at.items() if at == moment),
            room_for=self.most_rows,
        )

    def _find_moments_set(
        self, instance: Ref, now: dict[str, Value], moment: int
    ) -> dict[str, int]:
        """Return the recorded moment at which each attribute got its current value."""
        history, found = self._recording.containers[instance.number].history, dict[str, int]()
        for version in range(history.version(moment), 0, -1)[:MAX_VERSIONS]:
            before = self._recording.memory(history.moments[version - 1]).attributes(instance)
            for name in now.keys() - found.keys():
                if name not in before or not is_same_value(before[name], now[name]):
                    found[name] = history.moments[version]
        return found

    def _find_owner_before(self, moment: int) -> str:
        """Return the name of the class whose method ran the line just before `moment`.

        If a call starts at `moment`, the line before it belongs to the caller.
        """
        call: Call | None = self._recording.call_at(moment)
        if call and self._recording.events[moment] == Event.CALL:
            call = self._recording.parent(call)
        return call.function.owner if call else ""

    def find_overriding_caller(self, call: Call) -> Call | None:
        """Return the override that made `call`, as `Dog.f` does with `super().f()`, or None."""
        caller = self._recording.parent(call)
        if caller not in self.objects or self.objects[caller] != self.objects.get(call):
            return None
        called, calling = call.function, caller.function
        return caller if called.name == calling.name and called.owner != calling.owner else None

    def find_highlight(self, call: Call, moment: int) -> LitLookup | None:
        """Return the row and columns to highlight for `call`, or None if it is not running.

        The columns are the class of the running method, and the classes of the overrides that
        called it.
        """
        lookup, chain = self._make_lookup(call), [call]
        while caller := self.find_overriding_caller(chain[-1]):
            chain.append(caller)
        columns = sorted(lookup.column_of(each.function.owner) for each in chain)
        is_running = call.began <= moment <= call.ended
        return LitLookup(lookup.name, columns) if is_running and lookup.members else None

    def explain(self, call: Call) -> Text:
        """Return a sentence on how Python found the method of `call`, or "" if no parent has it."""
        lookup = self._make_lookup(call) if call in self.objects else None
        if lookup is None or list(lookup.members) in ([], [1]):
            return ""
        column = lookup.column_of(call.function.owner)
        if caller := self.find_overriding_caller(call):
            start = lookup.column_of(caller.function.owner)
            has_super = SUPER in lookup.members.get(start, Member()).goes_on_to
            how = f"{lookup.label} goes on {'with super() ' if has_super else ''}to"
            return say(f"{{}}’s {how} {{}}’s.", lookup.owner(start), lookup.owner(column))
        if column != lookup.used[0]:
            return ""
        if column == 1:
            return say(
                f"{{}}’s own {lookup.label} is found before {{}}’s.",
                *map(lookup.owner, list(lookup.members)[:2]),
            )
        return explain_finding(lookup)


def find_names_at_fault(table: LookupTable, finding: Finding) -> frozenset[str]:
    """Return the names defined on the line of the bug, and any methods that the bug hides."""
    own, *classes = table.lineage
    hidden = own.members if finding.kind is Bug.HIDDEN_METHOD else {}
    members = (pair for each in classes for pair in each.members.items())
    return frozenset(
        name for name, x in members if x.line == finding.line or (x.is_a_method and name in hidden)
    )
