"""What the tree shows of a search, and where."""

import math
from functools import cache
from itertools import groupby, pairwise

import pytest

from game.knight.model.problem import KnightProblem
from game.nim.model.game import Setup
from game.nim.model.tree import GameBranches, game_tree
from game.playback.model.search_tree import SearchBranches
from game.playback.model.tree import State, forks_and_end, lay_out
from solvers.knight.rules import TourSpec
from solvers.nim.rules import Rules, Take
from solvers.trees import NimGameTree
from tests.game.playback.test_playback import ENDLESS, go_to, playback_of


def assert_no_overlap(root, columns):
    nodes = sorted(root.walk(), key=lambda each: (each.row, each.x))
    for _, row in groupby(nodes, key=lambda each: each.row):
        assert all(b.x - a.x > 0.999 for a, b in pairwise(row))
    assert max(abs(each.x) for each in nodes) <= columns / 2


def test_each_node_has_its_true_children_state_and_count():
    playback = go_to(playback_of(KnightProblem(TourSpec(4, 5), (0, 2))), math.inf)
    children, ends, standing = {None: []}, {}, [None]
    for index, (step, _, _) in enumerate(playback.recording.entries(0, playback.index), 1):
        if step.placing:
            children[standing[-1]].append(index)
            children[index] = []
            standing.append(index)
        else:
            ends[standing.pop()] = index

    @cache
    def size(start):
        return sum(1 + size(child) for child in children[start])

    for index in range(0, playback.recording.length, 7):
        branches = SearchBranches(go_to(playback, index))
        for parent in (None, *map(branches.on_path, range(branches.depth))):
            shown = branches.children(parent)
            assert [each.start for each in shown] == children[parent and parent.start]
            for node in shown:
                has_failed = ends.get(node.start, math.inf) <= index
                assert (branches.state(node) is State.FAILED) == has_failed
                assert (branches.state(node) is State.LATER) == (node.start > index)
                if has_failed and 0 < size(node.start) < 1000:
                    assert branches.note(node) == f"+{size(node.start)} below"


@pytest.mark.parametrize("index", [0, 1, 40, 5000, 60_001])
def test_a_long_search_shows_its_end_and_its_nearest_forks(index):
    branches = SearchBranches(go_to(playback_of(ENDLESS), index))
    rows = forks_and_end(branches, 5)
    root = lay_out(branches, rows, 7)
    assert_no_overlap(root, 7)
    assert not index or branches.on_path(branches.depth - 1) in [each.node for each in root.walk()]
    for row in rows[:-3] if index > 100 else ():
        assert len(branches.children(branches.on_path(row - 1))) > 1


def test_given_room_the_whole_game_tree_is_shown_with_parents_centred():
    branches = GameBranches(Setup(), game_tree(Setup()), (), shows_wins=False)
    root = lay_out(branches, range(9), 100)
    assert len(list(root.walk())) - 1 == NimGameTree(7, True).getTotalNumNodes()
    assert_no_overlap(root, 100)
    for node in (node for node in root.walk() if node.children):
        assert node.x == pytest.approx((node.children[0].x + node.children[-1].x) / 2)


def test_a_last_sibling_is_shown_in_place_of_a_count_of_one():
    setup = Setup((7,), Rules(None, False))
    branches = GameBranches(setup, game_tree(setup), (Take(0, 3),), shows_wins=False)
    assert all(each.hidden != 1 for each in lay_out(branches, range(3), 5).walk())
