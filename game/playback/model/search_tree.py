"""A search as a tree. The root is the starting position, and every other node is a move."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from game.engine.model.words import Remark, count
from game.playback.model.problem import Problem
from game.playback.model.recording import Recording, StepNode
from game.playback.model.tree import NodePath, TreeDiagram, copy_tree_so_far
from solvers.search import Step

CACHED_SUBTREES = 64  # size of the cache of subtrees that were built again from their steps
MIN_COLUMNS = 8
# The tree shows a remark about a wrong move only if the search tried at least 100 moves in that
# move's subtree, and the subtree fills at least 0.1 of the tree's width.
LANDMARK_MOVES, LANDMARK_SHARE = 100, 0.1


def count_moves(node: StepNode) -> int:
    """Return how many moves are in the subtree of an undone move, including that move."""
    return (int(node.ended) - node.began + 1) // 2


def _round_up(number: int, leading_bits: int) -> int:
    """Return the next larger number that has only zeros after its first `leading_bits` bits.

    For example, with `leading_bits=1`, 5 (binary 101) becomes 8 (binary 1000).
    """
    unit = 1 << max(0, number.bit_length() - leading_bits)
    return (number // unit + 1) * unit


class SearchDiagram(TreeDiagram[Step[Any] | None]):
    """The tree of a search, as far as it is recorded. An unfinished tree has space to grow."""

    tone_of_many = "red"

    def __init__(self, problem: Problem[Any, Any], recording: Recording[Any]) -> None:
        self.problem, self.recording = problem, recording
        self.length, self.finished = recording.length, recording.finished
        self._placed = recording.latest.placed
        self._open_nodes = recording.tree.open_nodes()
        self.columns, self.rows = recording.tree.columns, recording.tree.deepest + 1
        if not self.finished:
            self.columns = max(MIN_COLUMNS, _round_up(self.columns, leading_bits=1))
            self.rows = _round_up(self.rows, leading_bits=3)
        if problem.undoes_good_moves:
            self.tone_of_many = "grid"
        self._replay = lru_cache(CACHED_SUBTREES)(recording.replay_children)

    def make_root(self) -> StepNode:
        return copy_tree_so_far(self._open_nodes, self.length)

    def children(self, node: StepNode) -> Sequence[StepNode]:
        return node.children if node.children or node.is_leaf else self._replay(node)

    def tone(self, node: StepNode) -> str:
        return "green" if node.value and self.problem.worked(node.value) else "red"

    def label(self, node: StepNode) -> str:
        return self.problem.node_label(node.value) if node.value else ""

    def row_name(self, depth: int) -> str:
        return self.problem.row_name(depth)

    def is_answer(self, moment: int) -> bool:
        has_answer = self.finished and self.recording.answer is not None
        return has_answer and moment >= self.length

    def describe(self, path: NodePath[Step[Any] | None], moment: int) -> Remark:
        node = path[-1]
        if node.value is None:
            tried = count(self._placed, "move")
            so_far = "" if self.finished else ", so far"
            return Remark("The search starts here.", f"Below it are {tried}{so_far}.")
        name = self.problem.node_name(node.value, node.depth)
        if node.ended <= moment:
            return self._describe_failure(node)
        if node.ended <= self.length:
            cost = count(count_moves(node), "move")
            state = "is still to come" if node.began > moment else "is on the board"
            return Remark(f"{name} {state}.", f"It will be taken back, after {cost}.")
        if not self.finished:
            since = count(
                (self.length - node.began + len(self._open_nodes) - node.depth) // 2, "move"
            )
            return Remark(f"{name} is not decided yet.", f"The search is {since} past it.")
        wasted = sum(count_moves(each) for each in path[-2].children[:-1])
        before = f"Wrong tries for it cost {count(wasted, 'move')}."
        return Remark(
            f"{name} is part of the answer.", before if wasted else "It was the first try."
        )

    def _describe_failure(self, node: StepNode) -> Remark:
        """Return a text about an undone move, which says how many moves were tried below it."""
        assert node.value
        cost = f"It took {count(count_moves(node), 'move')} to find that out."
        parents = (
            self._open_nodes[node.depth - 1 : node.depth] if self.is_answer(self.length) else []
        )
        had_better = any(parent.began < node.began for parent, _ in parents)
        title = self.problem.describe_failure(node.value, node.depth, had_better=had_better)
        return Remark(title, "That was clear at once." if node.is_leaf else cost)

    def find_landmark(self, moment: int) -> tuple[StepNode, Remark] | None:
        """Return the undone move with the largest subtree so far, and a text about that move.

        Return None if that subtree is small.
        """
        mistakes = self.recording.costliest
        known = bisect_right(mistakes, min(moment, self.length), key=attrgetter("ended"))
        if not known or self.problem.undoes_good_moves:
            return None
        node = mistakes[known - 1]
        is_large = (
            count_moves(node) >= LANDMARK_MOVES and node.width >= LANDMARK_SHARE * self.columns
        )
        return (node, self._describe_failure(node)) if is_large else None
