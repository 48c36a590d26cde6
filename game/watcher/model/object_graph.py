"""Finds linked objects, such as a tree or a linked list, and chooses where to draw each one.

A linked object is a *node*, and an attribute that holds nodes is a *link*. A link that holds only
one node or None, like `left`, is a *slot*.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from game.playback.model.tree import Node, TreeBuilder
from game.watcher.model.recording import ProgramRecording
from game.watcher.model.values import Memory, Ref, Shape, Value
from solvers.pauses import allow_pause

MAX_NODES = 400
VERSIONS_SAMPLED = 4  # look for references to nodes in this many recent versions of each object
# Attributes with these names point to an earlier node. The layout follows the other attributes.
BACK_LINKS = ("parent", "prev", "previous")
Kind = tuple[str, ...]  # an object's class name, like ("Node",). For a dict, "dict" and its keys
Place = tuple[float, int]  # a column and a row


class Edge(NamedTuple):
    """One reference from a node to another node, or to itself."""

    start: Ref
    link: str
    end: Ref
    key: str = ""  # the key of `end`, if the attribute named `link` holds a dict of nodes

    @property
    def leads_back(self) -> bool:
        return _is_a_back_link(self.link)


def _is_a_back_link(link: str) -> bool:
    return link.strip("_") in BACK_LINKS


def collect_fields(memory: Memory, value: Value) -> dict[str, Value]:
    """Return the attributes of an object, or the entries of a dict whose keys are all strings."""
    if memory.shape(value) is Shape.DICT:
        pairs = memory.pairs(value)
        return dict(pairs) if all(isinstance(key, str) for key, _ in pairs) else {}
    return memory.attributes(value)


def _find_kind(memory: Memory, value: Value) -> Kind:
    """Return the class name of an object or the keys of a dict. Return () for other values."""
    if memory.shape(value) is Shape.OBJECT:
        return (memory.type_name(value),)
    fields = collect_fields(memory, value)
    return ("dict", *fields) if len(fields) > 1 else ()


def _list_held_values(memory: Memory, value: Value) -> list[tuple[str, Value]]:
    """Return the values in an attribute that may be nodes, as (key, value) pairs.

    The attribute holds one value or a collection. The key is "" unless the collection is a dict.
    """
    if _find_kind(memory, value) and not _is_a_dict_of_objects(memory, value):
        return [("", value)]
    if memory.shape(value) is Shape.DICT:
        return [(memory.text(key, 8).strip("'"), part) for key, part in memory.pairs(value)]
    return [("", item) for item in memory.items(value)]


def _is_a_dict_of_objects(memory: Memory, value: Value) -> bool:
    is_a_dict = memory.shape(value) is Shape.DICT
    return is_a_dict and all(memory.shape(x) is Shape.OBJECT for _, x in memory.pairs(value))


class NodeLinks:
    """A table of which recorded objects are nodes, and which attributes refer to other nodes."""

    def __init__(self, recording: ProgramRecording) -> None:
        holds: dict[tuple[Kind, str], set[Kind]] = defaultdict(set)
        self.single_links: set[str] = set()  # the names of attributes that hold one node or None
        linking, plain = set(), set()
        for memory, node in _sample_objects(recording):
            for name, value in collect_fields(memory, node).items():
                held = [part for _, part in _list_held_values(memory, value)]
                holds[_find_kind(memory, node), name] |= {_find_kind(memory, part) for part in held}
                if any(name in collect_fields(memory, p) and _find_kind(memory, p) for p in held):
                    linking.add((_find_kind(memory, node), name))
                if value is None or held == [value]:
                    self.single_links.add(name)
                elif not isinstance(value, Ref | tuple):
                    plain.add(name)
        names = {name for _, name in linking}
        kinds = {kind for pair in linking for kind in (pair[0], *holds[pair])} - {()}
        # Nodes may hold other kinds of node, as in Sum -> Product -> Number. Add three more levels.
        for _ in range(3):
            kinds |= {
                k for (o, n), held in holds.items() if o in kinds and n in names for k in held
            }
        self._links: dict[Kind, list[str]] = {kind: [] for kind in kinds - {()}}
        for (kind, name), held_kinds in holds.items():
            is_only_none = name in self.single_links and name not in plain and not held_kinds
            if kind in self._links and (is_only_none or held_kinds & self._links.keys()):
                self._links[kind].append(name)

    def is_a_node(self, memory: Memory, value: Value) -> bool:
        return bool(self._links) and _find_kind(memory, value) in self._links

    def links_of(self, memory: Memory, node: Ref) -> list[str]:
        """Return the names of the attributes of `node` that refer to nodes, such as `next`."""
        return self._links.get(_find_kind(memory, node), [])

    def find_slots(self, memory: Memory, node: Ref) -> list[str]:
        """Return the names of the attributes that hold one child or None, such as `left`."""
        links = self.links_of(memory, node)
        return [x for x in links if x in self.single_links and not _is_a_back_link(x)]

    def find_edges(self, memory: Memory, node: Ref) -> list[Edge]:
        fields = collect_fields(memory, node)
        return [
            Edge(node, link, part, key)
            for link in self.links_of(memory, node)
            for key, part in _list_held_values(memory, fields.get(link))
            if self.is_a_node(memory, part)
        ]


def _sample_objects(recording: ProgramRecording) -> Iterator[tuple[Memory, Ref]]:
    shapes = Shape.OBJECT, Shape.DICT
    numbers = (n for n, each in enumerate(recording.containers) if each.shape in shapes)
    for number in islice(numbers, MAX_NODES):
        allow_pause()
        moments = recording.containers[number].history.moments
        for moment in (*moments[-VERSIONS_SAMPLED:], len(recording)):
            if _find_kind(recording.memory(moment), Ref(number)):
                yield recording.memory(moment), Ref(number)


class ObjectGraph:
    """The nodes that can be reached from `roots` at one moment, with the edges between them.

    A linked list's nodes are drawn in the order that they had in `earlier`, so only arrows move.
    """

    def __init__(
        self, links: NodeLinks, memory: Memory, roots: Sequence[Ref], earlier: Memory
    ) -> None:
        self.links, self.memory, self._earlier = links, memory, earlier
        self.edges: dict[Ref, list[Edge]] = {}
        queue = list(roots)
        for node in queue:
            if node not in self.edges and len(self.edges) < MAX_NODES:
                self.edges[node] = links.find_edges(memory, node)
                queue += (edge.end for edge in self.edges[node])
        forward = (
            [x for x in links.links_of(memory, node) if not _is_a_back_link(x)]
            for node in self.edges
        )
        self.is_a_chain = all(len(own) == 1 and own[0] in links.single_links for own in forward)

    def find_nearest(self, wanted: Iterable[Ref], limit: int) -> list[Ref]:
        """Return up to `limit` nodes that are closest to `wanted`, in the order of `self.edges`."""
        neighbours = defaultdict(list)
        for edge in (edge for edges in self.edges.values() for edge in edges):
            neighbours[edge.start].append(edge.end)
            neighbours[edge.end].append(edge.start)
        near = list(dict.fromkeys(wanted))
        for node in islice(near, limit):
            near += (other for other in dict.fromkeys(neighbours[node]) if other not in near)
        kept = set(list(dict.fromkeys([*near, *self.edges]))[:limit])
        return [node for node in self.edges if node in kept]

    def _find_forward_edges(self, memory: Memory, nodes: Sequence[Ref]) -> dict[Ref, list[Edge]]:
        """Return each node's edges to its children in `nodes`. Nodes with no parent come first."""
        shown = set(nodes)
        edges = {
            node: [
                e
                for e in self.links.find_edges(memory, node)
                if e.end in shown and not e.leads_back
            ]
            for node in nodes
        }
        if self.is_a_chain:  # while a linked list is built, `prev` may be set before `next`
            back = (e for n in nodes for e in self.links.find_edges(memory, n) if e.leads_back)
            for edge in (each for each in back if each.end in shown and not edges[each.end]):
                edges[edge.end] = [Edge(edge.end, edge.link, edge.start)]
        ends = {edge.end for own in edges.values() for edge in own}
        return {node: edges[node] for node in sorted(nodes, key=lambda node: node in ends)}

    def lay_out_chains(self, nodes: Sequence[Ref], columns: int) -> dict[Ref, Place]:
        """Return each node's position. Each linked list starts a new row of `columns` places."""
        old = [node for node in nodes if self._earlier.was_seen(node)]
        chains = _follow_chains(self._find_forward_edges(self._earlier, old))
        now = self._find_forward_edges(self.memory, nodes)
        for chain in _follow_chains({node: now[node] for node in now if node not in old}):
            _insert_into_chains(chains, chain, now)
        places, row = dict[Ref, Place](), 0
        for chain in chains:
            places |= {n: (i % columns + 0.5, row + i // columns) for i, n in enumerate(chain)}
            row += (len(chain) - 1) // columns + 1
        return places

    def lay_out_trees(self, nodes: Sequence[Ref]) -> dict[Ref, Place]:
        """Return each node's position, below its parent. A child that is None leaves a gap."""
        edges = self._find_forward_edges(self.memory, nodes)
        below: dict[Ref | None, list[Ref | None]] = {None: []}
        placed: set[Ref] = set()
        for root in (node for node in edges if node not in placed):
            below[None].append(root)
            placed.add(root)
            for node in (queue := [root]):
                own = {edge.end: edge for edge in edges[node] if edge.end not in placed}
                placed |= own.keys()
                queue += own
                by_link = {edge.link: end for end, edge in own.items()}
                slots = self.links.find_slots(self.memory, node) if own else []
                others = (end for end, edge in own.items() if edge.link not in slots)
                below[node] = [*map(by_link.get, slots), *others]
        tree, places = TreeBuilder[Ref | None](Node(None, -1, 0, 0)), {}

        def place_all(children: list[Ref | None]) -> None:
            for child in children:
                tree.enter(child, 0)
                place_all(below[child] if child else [])
                laid_out = tree.leave(0)
                if child:
                    places[child] = laid_out.x, laid_out.depth

        place_all(below[None])
        return places


def _follow_chains(edges: dict[Ref, list[Edge]]) -> list[list[Ref]]:
    """Split the nodes into linked lists, by following the first edge of each node."""
    chains, remaining = [], dict(edges)
    while remaining:
        chains.append(chain := [next(iter(remaining))])
        while (following := remaining.pop(chain[-1])) and following[0].end in remaining:
            chain.append(following[0].end)
    return chains


def _insert_into_chains(
    chains: list[list[Ref]], new: list[Ref], edges: dict[Ref, list[Edge]]
) -> None:
    """Insert the `new` nodes into one of the linked lists in `chains`, next to a connected node.

    If no edge connects them to any of those lists, add them as a separate list.
    """
    for chain in chains:
        for index, node in enumerate(chain):
            leads_in = any(edge.end == node for edge in edges[new[-1]])
            if leads_in or any(edge.end == new[0] for edge in edges[node]):
                at = index if leads_in else index + 1
                chain[at:at] = new
                return
    chains.append(new)
