"""What the picture of a program says: its labels, its stack, and its data."""

import math

import pytest

from game.engine.content import ASSETS
from game.engine.model.marks import as_read
from game.watcher.model.call_stack import describe_call
from game.watcher.model.call_tree import CallDiagram
from game.watcher.model.figures import Depiction, Figures
from game.watcher.model.narration import narrate, narrate_the_end
from tests.game.watcher import classics
from tests.game.watcher.classics import CLASSICS
from tests.game.watcher.in_process import record

NODE = """\
class Node:
    def __init__(self, key, left=None, right=None):
        self.key, self.left, self.right = key, left, right
def f(tree):
    return tree
"""


def lines_of_the_first_call(text, call):
    """Each way in which the stack shows it, in order."""
    analysis = record(text, call)
    first = analysis.run.recording.calls[0]
    moments = range(first.began + 1, first.ended + 1)
    return [*dict.fromkeys(describe_call(analysis.outline, first, m).line.text for m in moments)]


def figures_at_the_end(text, call, number=-1):
    analysis = record(text, call)
    last = analysis.run.recording.calls[number]
    return Figures.from_call(analysis.run.recording, analysis.outline.links, last, last.ended)


def places_by_label(figures, places):
    return {figures.memory.label(node): place for node, place in places.items()}


def test_a_waiting_line_has_the_results_of_finished_calls_put_in():
    assert lines_of_the_first_call(*CLASSICS["factorial"]) == [
        "if 5 == 0:",
        "return 5 * factorial(n - 1)",
        "return 5 * factorial(4)",
        "return 5 * 24  gives 120",
    ]
    assert lines_of_the_first_call(*CLASSICS["fib"])[2:] == [
        "return fib(4) + fib(n - 2)",
        "return 3 + fib(3)",
        "return 3 + 2  gives 5",
    ]


@pytest.mark.parametrize(
    ("body", "last"),
    [
        ("return a[0] + g(a[1:])", "return 4 + 1  gives 5"),
        ("return g(a) if not a else g(g(a) * a)", "return g(a) if not [4, 6] else 4  gives 4"),
        ("return max(map(g, [a]))", "return max(map(g, [[4, 6]]))  gives 2"),
        ("return sum(g(a[i:]) for i in (0, 1))", "so far 2, 1  gives 3"),
        ("return empty(a) + a[0]", "return 0 + a[0]  gives 9"),
        ("return [a for a in 'x']", "return [a for a in 'x']  gives ['x']"),
    ],
    ids=["index", "branch", "map", "comprehension", "changed by a call", "shadowed"],
)
def test_only_what_is_known_is_put_in(body, last):
    helpers = "def g(a):\n    return len(a)\ndef empty(a):\n    a[:] = [9]\n    return 0\n"
    assert lines_of_the_first_call(f"{helpers}def f(a):\n    {body}", "f([4, 6])")[-1].endswith(
        last
    )


def test_an_assert_of_the_file_has_its_result_put_in_too(analysis_of):
    analysis = analysis_of(classics.FIB + "assert fib(2) == 1")
    top, last = analysis.run.recording.calls[0], len(analysis.run.recording) - 1
    assert describe_call(analysis.outline, top, last).line.text == "assert 1 == 1"


@pytest.mark.parametrize(
    ("name", "full", "short"),
    [
        ("merge_sort", "merge_sort([5,2,8,1])", "[5,2,8,1]"),
        ("hanoi", "hanoi(2, 'A', 'B', 'C')", "2 A B C"),
        ("search_tree", "height(Node(30))", "30"),
        ("parser", "Parser.product(pos=0)", "product 0"),
    ],
)
def test_a_call_is_named_by_what_differs(name, full, short):
    outline = record(*CLASSICS[name]).outline
    assert outline.names.label([*outline.parents][1])[:2] == (full, short)


@pytest.mark.parametrize("handed", ["grid", "[row[:] for row in grid]"])
def test_a_call_on_a_grid_is_named_by_the_cell_that_its_caller_wrote(handed):
    text = classics.SUDOKU.replace("range(1, 10)", "range(1, 4)").replace(
        "if solve(grid)", f"if solve({handed})"
    )
    outline = record(text, "solve(PUZZLE)").outline
    labels = [outline.names.label(call).full for call in outline.parents]
    assert labels[1:3] == ["solve(grid[0][2]=1)", "solve(grid[0][3]=2)"]


def test_only_repeats_that_cost_calls_are_pointed_out():
    assert len(record(classics.FIB, "fib(5)").outline.repeats) == 9
    assert not record(*CLASSICS["search_tree"]).outline.repeats


def test_the_card_says_how_a_condition_came_out_and_what_a_line_changed():
    analysis = record("def f(a):\n    if a[0]:\n        a[0] = 7\n    return 1", "f([2])")
    said = [as_read(narrate(analysis, moment).lines[0]) for moment in (2, 3)]
    assert said == ["The condition on line 2 is true.", "a[0] is now 7."]


def test_lists_become_rows_and_grids_and_an_alias_is_one_figure():
    text = "def f(items, same, copy, grid, i):\n    row = grid[1]\n    return items[i] + grid[0][i]"
    row, copy, grid = figures_at_the_end(text, "f(a := [4, 5], a, a[:], [[1, 2], [3, 4]], 1)").all
    assert (row.names, row.depiction, row.pointers) == (["items", "same"], Depiction.ROW, {"i": 1})
    assert copy.names == ["copy"]
    assert (grid.depiction, grid.pointers, grid.column_pointers) == (
        Depiction.GRID,
        {"row": 1},
        {"i": 1},
    )


def test_a_list_that_is_shared_deep_inside_others_is_drawn_once():
    figures = figures_at_the_end("def f(a, b):\n    pass", "f([0, [s := [7]]], {'k': s})")
    assert [figures.memory.text(each.value) for each in figures.all] == [
        "[0, [[7]]]",
        "{'k': [7]}",
        "[[7]]",
        "[7]",
    ]


@pytest.mark.parametrize(("child", "side"), [("left", -1), ("right", 1)])
def test_an_only_child_stands_on_its_own_side(child, side):
    figures = figures_at_the_end(NODE, f"f(Node(1, {child}=Node(2)))")
    places = places_by_label(figures, figures.graph.lay_out_trees([*figures.graph.edges]))
    assert (places["2"][0] - places["1"][0]) * side > 0


def test_a_shared_node_is_one_node_with_two_arrows_to_it():
    graph = figures_at_the_end(NODE, "f(Node(1, Node(2, s := Node(9)), Node(3, s)))").graph
    ends = [graph.memory.label(edge.end) for edges in graph.edges.values() for edge in edges]
    assert (len(graph.lay_out_trees([*graph.edges])), sorted(ends)) == (4, ["2", "3", "9", "9"])


def test_dicts_with_the_same_keys_are_nodes_too():
    graph = figures_at_the_end(NODE, "f({'v': 1, 'next': {'v': 2, 'next': None}})").graph
    assert (len(graph.edges), graph.is_a_chain) == (2, True)


def test_a_list_keeps_its_places_while_it_is_reversed_and_a_cycle_adds_no_node():
    analysis, arrows = record(*CLASSICS["linked_list"]), set()
    recording = analysis.run.recording
    for moment in range(len(recording)):
        figures = Figures.from_call(
            recording, analysis.outline.links, recording.call_at(moment), moment
        )
        places = places_by_label(figures, figures.graph.lay_out_chains([*figures.graph.edges], 9))
        assert sorted(places, key=places.get) == ["1", "2", "3", "4"]
        label, edges = figures.memory.label, figures.graph.edges.values()
        arrows.add(" ".join(sorted(label(e.start) + label(e.end) for each in edges for e in each)))
    assert {"12 23 34", "12 23 34 43", "21 32 43"} <= arrows


@pytest.mark.parametrize(
    ("call", "shown"),
    [
        ("f(Node(1, None, Node(2)))", "Node(1, None, Node(2))"),
        ("f((a := [1]).append(a) or a)", "[1, [...]]"),
        ("f(10**40 - 1)", "99999…(40 digits)"),
        ("f(-(7**9000))", f"…({math.floor(9000 * math.log10(7)) + 1:,} digits)"),
        ("f(f)", "f <function>"),
    ],
)
def test_a_result_is_never_an_address_or_endless(call, shown):
    assert shown in as_read(narrate_the_end(record(NODE, call)).title)


@pytest.mark.parametrize(
    ("text", "call", "label"),
    [
        ("def f(a, i):\n    a[i] += 1\n    return i or f(a, i + 1)", "f([5, 5], 0)", "f(1)"),
        (
            "def f(d):\n    return [f(k) for k in d['kids']]",
            "f({'name': 'a', 'kids': [{'name': 'quite long', 'kids': []}]})",
            "f('quite long')",
        ),
    ],
    ids=["in place", "dict"],
)
def test_a_label_leaves_out_what_tells_little(text, call, label):
    outline = record(text, call).outline
    assert outline.names.label([*outline.parents][1]).full == label


def test_a_long_argument_is_shortened_and_not_passed_off_as_a_variable():
    text = "def f(a):\n    return a[9:] and f(a[9:])"
    assert "f([9, 10, 11, 12, 13, 14, …)" in " ".join(
        lines_of_the_first_call(text, "f([*range(30)])")
    )


def test_a_search_on_a_board_ends_with_the_path_to_its_answer():
    analysis = record((ASSETS / "watcher" / "queens.py").read_text("utf-8"), "queens(6, [])")
    diagram = CallDiagram(analysis.outline, analysis.outline.children, analysis.search.function)
    diagram.move_to(path := [diagram.make_root()], len(analysis.run.recording))
    assert [diagram.tone(node) for node in path] == ["green"] * 7
