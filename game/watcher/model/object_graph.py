"""Objects that point at each other, such as a tree or a linked list, and where each is drawn.

Such an object is a *node*, and an attribute that holds nodes is a *link*.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from game.playback.model.tree import Node, TreeBuilder
from game.watcher.model.recording import ProgramRecording
from game.watcher.model.values import Memory, Ref, Shape, Value
from solvers.pauses import allow_pause

MOST_NODES, VERSIONS_SAMPLED = 400, 4
BACK_LINKS = ("parent", "prev", "previous")  # they are drawn, but decide no node's place
Kind = tuple[str, ...]  # the name of a class, or the keys of a dict
Place = tuple[float, int]  # a column and a row


class Edge(NamedTuple):
    """One reference from a node to a node."""

    start: Ref
    link: str
    end: Ref
    key: str = ""  # if the link is a dict

    @property
    def leads_back(self) -> bool:
        return _is_a_back_link(self.link)


def _is_a_back_link(link: str) -> bool:
    return link.strip("_") in BACK_LINKS


def fields_of(memory: Memory, value: Value) -> dict[str, Value]:
    """The attributes of an object, or the entries of a dict whose keys are all names."""
    if memory.shape(value) is Shape.DICT:
        pairs = memory.pairs(value)
        return dict(pairs) if all(isinstance(key, str) for key, _ in pairs) else {}
    return memory.attributes(value)


def _kind_of(memory: Memory, value: Value) -> Kind:
    if memory.shape(value) is Shape.OBJECT:
        return (memory.type_name(value),)
    return ("dict", *fields_of(memory, value)) if len(fields_of(memory, value)) > 1 else ()


def _held_in(memory: Memory, value: Value) -> list[tuple[str, Value]]:
    """What an attribute holds, by itself or in a collection, each with its key in a dict."""
    if _kind_of(memory, value) and not _is_a_table(memory, value):
        return [("", value)]
    if memory.shape(value) is Shape.DICT:
        return [(memory.text(key, 8).strip("'"), part) for key, part in memory.pairs(value)]
    return [("", item) for item in memory.items(value)]


def _is_a_table(memory: Memory, value: Value) -> bool:
    """Whether it is a dict of objects, as a trie's children are."""
    is_a_dict = memory.shape(value) is Shape.DICT
    return is_a_dict and all(memory.shape(x) is Shape.OBJECT for _, x in memory.pairs(value))


class NodeLinks:
    """Which objects of a recording are nodes, and which of their attributes are links."""

    def __init__(self, recording: ProgramRecording) -> None:
        holds: dict[tuple[Kind, str], set[Kind]] = defaultdict(set)
        self.single: set[str] = set()  # the links that hold one node, or None
        linking, plain = set(), set()
        for memory, node in _sample_objects(recording):
            for name, value in fields_of(memory, node).items():
                held = [part for _, part in _held_in(memory, value)]
                holds[_kind_of(memory, node), name] |= {_kind_of(memory, part) for part in held}
                if any(name in fields_of(memory, p) and _kind_of(memory, p) for p in held):
                    linking.add((_kind_of(memory, node), name))
                if value is None or held == [value]:
                    self.single.add(name)
                elif not isinstance(value, Ref | tuple):
                    plain.add(name)
        names = {name for _, name in linking}
        kinds = {kind for pair in linking for kind in (pair[0], *holds[pair])} - {()}
        for _ in range(3):  # as a sum holds a product, which holds a number
            kinds |= {
                k for (o, n), held in holds.items() if o in kinds and n in names for k in held
            }
        self._links: dict[Kind, list[str]] = {kind: [] for kind in kinds - {()}}
        for (kind, name), held_kinds in holds.items():
            is_only_none = name in self.single and name not in plain and not held_kinds
            if kind in self._links and (is_only_none or held_kinds & self._links.keys()):
                self._links[kind].append(name)

    def is_a_node(self, memory: Memory, value: Value) -> bool:
        return bool(self._links) and _kind_of(memory, value) in self._links

    def of(self, memory: Memory, node: Ref) -> list[str]:
        return self._links.get(_kind_of(memory, node), [])

    def slots_of(self, memory: Memory, node: Ref) -> list[str]:
        """Its links that hold one node or none, and lead forwards."""
        links = self.of(memory, node)
        return [x for x in links if x in self.single and not _is_a_back_link(x)]

    def edges_from(self, memory: Memory, node: Ref) -> list[Edge]:
        fields = fields_of(memory, node)
        return [
            Edge(node, link, part, key)
            for link in self.of(memory, node)
            for key, part in _held_in(memory, fields.get(link))
            if self.is_a_node(memory, part)
        ]


def _sample_objects(recording: ProgramRecording) -> Iterator[tuple[Memory, Ref]]:
    shapes = Shape.OBJECT, Shape.DICT
    numbers = (n for n, each in enumerate(recording.containers) if each.shape in shapes)
    for number in islice(numbers, MOST_NODES):
        allow_pause()
        moments = recording.containers[number].history.moments
        for moment in (*moments[-VERSIONS_SAMPLED:], len(recording)):
            if _kind_of(recording.memory(moment), Ref(number)):
                yield recording.memory(moment), Ref(number)


class ObjectGraph:
    """The nodes that some roots reach at one moment, each of them once.

    A linked list keeps the order that it had `earlier`, so that only its arrows move.
    """

    def __init__(
        self, links: NodeLinks, memory: Memory, roots: Sequence[Ref], earlier: Memory
    ) -> None:
        self.links, self.memory, self._earlier = links, memory, earlier
        self.edges: dict[Ref, list[Edge]] = {}
        waiting = list(roots)
        for node in waiting:
            if node not in self.edges and len(self.edges) < MOST_NODES:
                self.edges[node] = links.edges_from(memory, node)
                waiting += (edge.end for edge in self.edges[node])
        forward = (
            [x for x in links.of(memory, node) if not _is_a_back_link(x)] for node in self.edges
        )
        self.is_a_chain = all(len(own) == 1 and own[0] in links.single for own in forward)

    def nearest_to(self, wanted: Iterable[Ref], most: int) -> list[Ref]:
        """So many of the nodes, in their usual order."""
        neighbours = defaultdict(list)
        for edge in (edge for edges in self.edges.values() for edge in edges):
            neighbours[edge.start].append(edge.end)
            neighbours[edge.end].append(edge.start)
        near = list(dict.fromkeys(wanted))
        for node in islice(near, most):
            near += (other for other in dict.fromkeys(neighbours[node]) if other not in near)
        kept = set(list(dict.fromkeys([*near, *self.edges]))[:most])
        return [node for node in self.edges if node in kept]

    def _children(self, memory: Memory, nodes: Sequence[Ref]) -> dict[Ref, list[Edge]]:
        """The forward edges among these nodes. The nodes that none leads to come first."""
        shown = set(nodes)
        edges = {
            node: [
                e
                for e in self.links.edges_from(memory, node)
                if e.end in shown and not e.leads_back
            ]
            for node in nodes
        }
        if self.is_a_chain:  # while a list is being made, only its back links may be set
            back = (e for n in nodes for e in self.links.edges_from(memory, n) if e.leads_back)
            for edge in (each for each in back if each.end in shown and not edges[each.end]):
                edges[edge.end] = [Edge(edge.end, edge.link, edge.start)]
        ends = {edge.end for own in edges.values() for edge in own}
        return {node: edges[node] for node in sorted(nodes, key=lambda node: node in ends)}

    def lay_out_chains(self, nodes: Sequence[Ref], columns: int) -> dict[Ref, Place]:
        """Each list begins a row, and wraps after so many columns."""
        old = [node for node in nodes if self._earlier.was_seen(node)]
        chains = _follow_chains(self._children(self._earlier, old))
        now = self._children(self.memory, nodes)
        for chain in _follow_chains({node: now[node] for node in now if node not in old}):
            _join(chains, chain, now)
        places, row = dict[Ref, Place](), 0
        for chain in chains:
            places |= {n: (i % columns + 0.5, row + i // columns) for i, n in enumerate(chain)}
            row += (len(chain) - 1) // columns + 1
        return places

    def lay_out_trees(self, nodes: Sequence[Ref]) -> dict[Ref, Place]:
        """A node stands under its nearest parent. An empty slot keeps its column."""
        edges, below = self._children(self.memory, nodes), dict[Ref | None, list[Ref | None]]()
        below[None], placed = [], set()
        for root in (node for node in edges if node not in placed):
            below[None].append(root)
            placed.add(root)
            for node in (waiting := [root]):
                own = {edge.end: edge for edge in edges[node] if edge.end not in placed}
                placed |= own.keys()
                waiting += own
                by_link = {edge.link: end for end, edge in own.items()}
                slots = self.links.slots_of(self.memory, node) if own else []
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
    chains, left = [], dict(edges)
    while left:
        chains.append(chain := [next(iter(left))])
        while (following := left.pop(chain[-1])) and following[0].end in left:
            chain.append(following[0].end)
    return chains


def _join(chains: list[list[Ref]], new: list[Ref], edges: dict[Ref, list[Edge]]) -> None:
    """Put new nodes before the one that they lead to, or after the one that leads to them."""
    for chain in chains:
        for index, node in enumerate(chain):
            leads_in = any(edge.end == node for edge in edges[new[-1]])
            if leads_in or any(edge.end == new[0] for edge in edges[node]):
                at = index if leads_in else index + 1
                chain[at:at] = new
                return
    chains.append(new)
