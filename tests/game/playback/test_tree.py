"""The layout of whole trees, against one that is made here by plain recursion."""

import math
from functools import partial

import pytest

from game.knight.model.problem import KnightProblem
from game.nim.model.attempt import Setup
from game.nim.model.tree import GameDiagram, make_game_tree
from game.playback.model import recording
from game.playback.model.search_tree import SearchDiagram
from solvers.knight.rules import TourSpec
from solvers.nim.rules import Rules, Take
from solvers.search import Strategy
from solvers.trees import NimGameTree
from tests.checkers import replay
from tests.game.playback.test_playback import ENDLESS, FIRST_FILMS, go_to, playback_of

COSTLY = KnightProblem(TourSpec(4, 5), (0, 0))


def expected_nodes(steps):
    """For each placement's moment, and 0 for the root: x, depth, deepest leaf, and its undo."""
    children, ends, standing = {0: []}, {}, [0]
    for moment, step in enumerate(steps, 1):
        if step.placing:
            children[standing[-1]].append(moment)
            children[moment] = []
            standing.append(moment)
        else:
            ends[standing.pop()] = moment
    found, leaves = {}, []

    def place(node, depth):
        below = [place(child, depth + 1) for child in children[node]]
        leaves.extend([] if below else [node])
        x = (below[0][0] + below[-1][0]) / 2 if below else len(leaves) - 0.5
        bottom = max((each[2] for each in below), default=depth)
        found[node] = x, depth, bottom, ends.get(node, math.inf)
        return found[node]

    place(0, 0)
    return found


def walk(diagram, node=None):
    node = node or diagram.make_root()
    yield node
    for child in diagram.children(node):
        yield from walk(diagram, child)


def laid_out(diagram):
    return {n.began: (n.x, n.depth, n.bottom, n.ended) for n in walk(diagram)}


def diagram_of(problem, index=math.inf):
    return SearchDiagram(problem, go_to(playback_of(problem), index).recording)


@pytest.mark.parametrize("problem", [*FIRST_FILMS.values(), COSTLY], ids=[*FIRST_FILMS, "costly"])
@pytest.mark.parametrize("free_nodes", [0, 10**6], ids=["replayed", "kept"])
def test_every_move_is_a_node_midway_over_its_children(problem, free_nodes, monkeypatch):
    monkeypatch.setattr(recording, "FREE_NODES", free_nodes)
    steps = replay(partial(problem.search, Strategy.PLAIN))[2]
    assert laid_out(diagram_of(problem)) == expected_nodes(steps)


def test_a_growing_search_keeps_its_picture_and_doubles_its_room():
    steps, widths = ENDLESS.recording(Strategy.PLAIN), set()
    diagrams = []
    for length in range(100, 4000, 130):
        steps.record(length, lambda: True)
        diagrams.append(SearchDiagram(ENDLESS, steps))
    for diagram in diagrams:
        assert laid_out(diagram) == expected_nodes(steps.steps(0, diagram.length))
        assert diagram.make_root().width <= diagram.columns
        widths.add(diagram.columns)
    assert {math.log2(width) % 1 for width in widths} == {0}


def test_few_nodes_are_kept_and_forgotten_steps_keep_their_columns(monkeypatch):
    monkeypatch.setattr(recording, "FREE_NODES", 0)
    whole = diagram_of(ENDLESS, 30_000)
    monkeypatch.setattr(recording, "MAX_STEPS", 8000)
    trimmed = diagram_of(ENDLESS, 30_000)
    assert trimmed.make_root().width == whole.make_root().width
    assert laid_out(trimmed).items() < laid_out(whole).items()
    kept = [whole.make_root()]
    for node in kept:
        kept += node.children
    assert len(kept) < len(laid_out(whole)) / 4


def test_the_path_is_the_moves_that_stand():
    playback, diagram = playback_of(COSTLY), diagram_of(COSTLY)
    path = [diagram.make_root()]
    for index in (*range(0, 11_558, 97), 11_558, 300, 0):
        diagram.move_to(path, index)
        assert [node.began for node in path[1:]] == go_to(playback, index).moment.starts


def test_it_says_what_an_early_mistake_cost():
    diagram = diagram_of(COSTLY)
    assert diagram.find_landmark(20) is None
    assert diagram.find_landmark(7606)[1] == (
        "Jump 3 to B4 was a mistake.",
        "It took 2,820 moves to find that out.",
    )
    root = diagram.make_root()
    wrong, right = (diagram.find_path_near(root, column, 3) for column in (0, diagram.columns))
    assert diagram.describe(wrong, 0) == (
        "Jump 3 to B4 is still to come.",
        "It will be taken back, after 2,820 moves.",
    )
    assert diagram.describe(right, 11_558).title == "Jump 3 to E1 is part of the answer."
    under_a_mistake = diagram.find_path_near(root, 0, 4)
    assert diagram.describe(under_a_mistake, 11_558).title.endswith("led nowhere.")
    assert diagram.describe([root], 0).because == "Below it are 5,789 moves."


def test_a_row_can_be_walked_from_end_to_end():
    diagram = diagram_of(FIRST_FILMS["rectangula"])
    root = diagram.make_root()
    for depth in range(diagram.rows):
        row = [node for node in walk(diagram, root) if node.depth == depth]
        for way in (1, -1):
            path = diagram.find_path_near(root, row[::way][0].left, depth)
            for node in [*row[::way], row[::way][-1]]:
                assert path[-1] is node
                path = diagram.find_path_beside(path, way)


def nim_diagram(setup, line=()):
    return GameDiagram(setup, make_game_tree(setup), line, shows_wins=False)


@pytest.mark.parametrize("sticks", [1, 7, 14])
def test_nims_tree_is_what_the_courses_class_prints(sticks):
    diagram = nim_diagram(Setup((sticks,)))
    lines = [
        f"{'**' * n.depth}{diagram.label(n)}, myTurn={diagram.row_name(n.depth + 1) == 'you'}\n"
        for n in walk(diagram)
    ]
    assert "".join(lines) == str(NimGameTree(sticks, True))
    leaves = [node.x for node in walk(diagram) if node.is_leaf]
    assert leaves == [column + 0.5 for column in range(diagram.columns)]
    for node in (node for node in walk(diagram) if node.children):
        assert node.x == pytest.approx((node.children[0].x + node.children[-1].x) / 2)


def test_a_vast_game_is_laid_out_without_being_made():
    assert nim_diagram(Setup((50,), Rules(None))).columns == 2**49
    assert nim_diagram(Setup((50,)), (Take(0, 2),)).rows == 49
    assert nim_diagram(Setup((18, 12, 8, 6, 4, 2), Rules(None))).rows == 3
