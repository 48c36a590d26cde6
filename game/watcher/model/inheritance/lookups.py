"""The table of lookups, for each object of a program whose class has a parent."""

import ast
from bisect import bisect_right
from collections import defaultdict
from operator import attrgetter
from typing import NamedTuple

from game.engine.model.marks import Text, say
from game.engine.model.spelling import find_name_meant
from game.engine.model.words import printable
from game.playback.model.lineage import SUPER, Lineage, Member, Namespace
from game.playback.model.lookup import SELF, LitLookup, Lookup, LookupTable, explain_finding
from game.watcher.model.bugs import Bug
from game.watcher.model.finding import Finding
from game.watcher.model.inheritance.classes import INIT
from game.watcher.model.recording import Call, Event, ProgramRecording
from game.watcher.model.values import Ref, Value, is_same_value

FEW_NAMES = 5  # with more, a method that is neither called nor overridden gets no row
MOST_VERSIONS = 200  # of an object, that are searched for the method that set an attribute
LONGEST_VALUE = 18


class ClassRows(NamedTuple):
    """The part of a table that all the objects of one class share."""

    lineage: Lineage
    names: list[str]


class ProgramLookups:
    """Knows each call that is made on such an object."""

    def __init__(self, recording: ProgramRecording, calls: list[Call]) -> None:
        self._recording = recording
        has_subclasses = any(container.lineage for container in recording.containers)
        methods = [call for call in calls if call.function.owner] if has_subclasses else []
        self._called = {call.function.name for call in methods if call.function.parameters}
        sources = recording.sources if methods else []
        nodes = [node for source in sources for node in ast.walk(source.tree)]
        self._own_classes = {node.name for node in nodes if isinstance(node, ast.ClassDef)}
        self._changing = {
            node.attr
            for node in nodes
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            if getattr(node.value, "id", "") != SELF
        }
        self._rows: dict[int, ClassRows | None] = {}  # by the id of a lineage
        self.objects: dict[Call, Ref] = {}
        rows_of: dict[Ref, ClassRows] = {}
        for call in methods:
            thing = call.first_argument
            if isinstance(thing, Ref) and (rows := self._rows_of(thing)):
                if call.function.owner in (each.name for each in rows.lineage):
                    self.objects[call] = thing
                rows_of[thing] = rows
        most_names: dict[int, set[str]] = defaultdict(set)
        for thing, rows in rows_of.items():
            attributes = recording.memory(len(recording)).attributes(thing)
            most_names[id(rows)].update(rows.names, attributes)
        self._calls = list(self.objects)
        self.most_rows = max(map(len, most_names.values()), default=0) if self.objects else 0

    def _rows_of(self, thing: Ref) -> ClassRows | None:
        lineage = self._recording.containers[thing.number].lineage
        if id(lineage) not in self._rows:
            self._rows[id(lineage)] = self._make_rows(lineage)
        return self._rows[id(lineage)]

    def _make_rows(self, lineage: Lineage) -> ClassRows | None:
        """A library's class has a column only if the program's own override something in it."""
        own = [each for each in lineage if each.name in self._own_classes]
        names = [*dict.fromkeys(name for each in reversed(own) for name in each.members)]
        kept = (each for each in lineage if each in own or each.members.keys() & set(names))
        lineage = tuple(map(self._without_stale_values, kept))
        if len(lineage) < 2:
            return None
        near = {name: find_name_meant(name, names) for name in names}
        if len(names) > FEW_NAMES:
            overridden = {name for name in names if len(Lookup(lineage, name).members) > 1}
            names = [name for name in names if name in self._called | overridden or near[name]]
        # `__init__` comes last, since the attributes that it sets appear below it.
        return ClassRows(lineage, sorted(names, key=lambda name: INIT in (name, near[name])))

    def _without_stale_values(self, namespace: Namespace) -> Namespace:
        """A class's values were read once, so one that the program may change gets no text."""
        members = namespace.members.items()
        fresh = {n: x._replace(text="") if n in self._changing else x for n, x in members}
        return namespace._replace(members=fresh)

    def call_in_sight(self, call: Call, moment: int) -> Call | None:
        """Return the nearest waiting call that has such an object, or else the latest one."""
        waiting = (
            each for each in (call, *self._recording.ancestors(call)) if each in self.objects
        )
        index = max(0, bisect_right(self._calls, moment, key=attrgetter("began")) - 1)
        return next(waiting, self._calls[index]) if self._calls else None

    def _lineage_of(self, call: Call, own: dict[str, Member]) -> tuple[Lineage, list[str]]:
        rows = self._rows_of(self.objects[call])
        assert rows
        return (Namespace(SELF, own), *rows.lineage), rows.names

    def _lookup(self, call: Call) -> Lookup:
        return Lookup(self._lineage_of(call, {})[0], call.function.name)

    def table(self, call: Call, moment: int) -> LookupTable:
        thing, memory = self.objects[call], self._recording.memory(moment)
        attributes = memory.attributes(thing) if memory.was_seen(thing) else {}
        own = {
            printable(str(name)): Member(text=printable(memory.text(value, LONGEST_VALUE, ",")))
            for name, value in attributes.items()
        }
        lineage, names = self._lineage_of(call, own)
        columns = {each.name: column for column, each in reversed(list(enumerate(lineage)))}
        set_at = self._find_moments_set(thing, attributes, moment)
        owners = {name: self._owner_of_line_before(at) for name, at in set_at.items()}
        return LookupTable(
            lineage,
            [*dict.fromkeys([*names, *own])],
            {name: columns[owner] for name, owner in owners.items() if owner in columns},
            just_set=frozenset(name for name, at in set_at.items() if at == moment),
            room_for=self.most_rows,
        )

    def _find_moments_set(self, thing: Ref, now: dict[str, Value], moment: int) -> dict[str, int]:
        """Return when each attribute was seen to get the value that it has now."""
        history, found = self._recording.containers[thing.number].history, dict[str, int]()
        for version in range(history.version(moment), 0, -1)[:MOST_VERSIONS]:
            before = self._recording.memory(history.moments[version - 1]).attributes(thing)
            for name in now.keys() - found.keys():
                if name not in before or not is_same_value(before[name], now[name]):
                    found[name] = history.moments[version]
        return found

    def _owner_of_line_before(self, moment: int) -> str:
        """As a call begins, the line that has just run is its caller's."""
        call: Call | None = self._recording.call_at(moment)
        if call and self._recording.events[moment] == Event.CALL:
            call = self._recording.parent(call)
        return call.function.owner if call else ""

    def passed_on_by(self, call: Call) -> Call | None:
        """Return its caller, if that is a subclass's version of the same method."""
        caller = self._recording.parent(call)
        if caller not in self.objects or self.objects[caller] != self.objects.get(call):
            return None
        ours, theirs = call.function, caller.function
        return caller if ours.name == theirs.name and ours.owner != theirs.owner else None

    def lit(self, call: Call, moment: int) -> LitLookup | None:
        """Light the class whose method is running, and those whose versions wait for it."""
        lookup, chain = self._lookup(call), [call]
        while caller := self.passed_on_by(chain[-1]):
            chain.append(caller)
        columns = sorted(lookup.column_of(each.function.owner) for each in chain)
        is_running = call.began <= moment <= call.ended
        return LitLookup(lookup.name, columns) if is_running and lookup.members else None

    def explain(self, call: Call) -> Text:
        """Say how a call found its method. It is empty if only the object's own class has one."""
        lookup = self._lookup(call) if call in self.objects else None
        if lookup is None or list(lookup.members) in ([], [1]):
            return ""
        column = lookup.column_of(call.function.owner)
        if caller := self.passed_on_by(call):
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


def names_at_fault(table: LookupTable, finding: Finding) -> frozenset[str]:
    """Return the methods that begin at the finding's line, or that an attribute hides."""
    own, *classes = table.lineage
    hidden = own.members if finding.kind is Bug.HIDDEN_METHOD else {}
    members = (pair for each in classes for pair in each.members.items())
    return frozenset(
        name for name, x in members if x.line == finding.line or (x.is_a_method and name in hidden)
    )
