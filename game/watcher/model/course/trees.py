"""The test cases for the course's trees. The expected answers come from `solvers.trees`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from game.watcher.model.course.cases import Case
from solvers import trees
from solvers.trials import format_value

SHAPES = (  # code that builds a tree in `t`. Each `{A}` is replaced by code that makes a node
    "t = {A}",
    "t = {A}; t.addChild({B})",
    "t = {A}; t.addChild({B}); t.addChild({C})",
    "t = {A}; b = {B}; t.addChild(b); b.addChild({C})",
    "t = {A}; b = {B}; t.addChild(b); t.addChild({C}); b.addChild({D})",
    "t = {A}; c = {C}; t.addChild({B}); t.addChild(c); c.addChild({D})",
    "t = {A}; b = {B}; c = {C}; d = {D}; t.addChild(b); t.addChild(c); b.addChild(d); "
    "c.addChild({E}); c.addChild({F}); d.addChild({G}); t.addChild({H})",
)
QUESTIONS = {  # the code that tests each method on the tree `t`
    "getNodeValue": "t.getNodeValue()",
    "getChildren": "[child.getNodeValue() for child in t.getChildren()]",
    "getTotalNumNodes": "t.getTotalNumNodes()",
    "getHeight": "t.getHeight()",
    "str": "str(t)",
}


def make_tree_cases() -> list[Case]:
    return list(_make_method_cases("Tree", ("", "")))


def make_game_tree_cases() -> list[Case]:
    """Return the tests for `GameTree`.

    A test of an inherited method depends on the same test for `Tree`. It also depends on the tests
    of `Tree.getNodeValue` and `Tree.getChildren`.
    """
    needs = _list_calls(make_tree_cases(), "getNodeValue", "getChildren")
    cases = _make_method_cases("GameTree", (", True", ", False"))
    pairs = zip(cases, make_tree_cases(), strict=True)
    inherited = [case._replace(needs=(base.call, *needs)) for case, base in pairs]
    turns = [
        _make_case(f"GameTree('A', {turn}).isMyTurn()", "isMyTurn", needs[:1], is_telling=False)
        for turn in (True, False)
    ]
    return inherited + turns


def make_full_tree_cases() -> list[Case]:
    needs = _list_calls(make_tree_cases(), "getNodeValue", "getChildren")
    sizes = ((0, 0), (0, 2), (1, 0), (1, 1), (1, 2), (2, 1), (2, 3), (3, 2))
    return [
        _make_case(f"createFullTree({h}, {n}, 'A')", "createFullTree", needs, is_telling=h * n > 1)
        for h, n in sizes
    ]


def make_nim_tree_cases() -> list[Case]:
    bases = [*make_tree_cases(), *make_game_tree_cases()]
    needs = _list_calls(bases, "getNodeValue", "getChildren", "isMyTurn")
    games = ((0, True), (1, False), (2, True), (3, False), (6, True))
    cases = [
        _make_case(f"NimGameTree({pieces}, {turn})", "NimGameTree", needs, is_telling=pieces > 1)
        for pieces, turn in games
    ]
    needs += _list_calls(bases, "str")
    return [*cases, _make_case("str(NimGameTree(2, True))", "str", needs, is_telling=False)]


def _make_method_cases(name: str, turns: tuple[str, str]) -> Iterator[Case]:
    """Yield a test of each method in QUESTIONS on each tree in SHAPES, for the class `name`.

    `turns` holds an extra constructor argument, such as ", True". The nodes A, C, E and G get
    `turns[0]`, and the other nodes get `turns[1]`.
    """
    nodes = {x: f"{name}('{x}'{turns[n % 2]})" for n, x in enumerate("ABCDEFGH")}
    for shape in SHAPES:
        for topic, question in QUESTIONS.items():
            call = f"{shape.format(**nodes)}; {question}"
            yield _make_case(call, topic, is_telling="addChild" in shape)
    yield _make_case(f"str({name}(7{turns[1]}))", "str", is_telling=False)


def _list_calls(cases: list[Case], *topics: str) -> tuple[str, ...]:
    return tuple(case.call for case in cases if case.topic in topics)


def _make_case(
    call: str, topic: str, needs: tuple[str, ...] = (), *, is_telling: bool = True
) -> Case:
    return Case(call, partial(_find_fault, call), topic, is_telling, needs=needs)


def _find_fault(call: str, answer: Any) -> str:
    """Return how the student's answer to `call` differs from the correct answer, or else ""."""
    *statements, last = call.split("; ")
    names = dict(vars(trees))
    exec("\n".join(statements), names)
    expected = eval(last, names)
    if isinstance(expected, trees.Tree):
        return _find_fault_in_tree(expected, answer)
    is_right = type(answer) is type(expected) and answer == expected
    return (
        "" if is_right else f"the answer is {format_value(answer, 80)}, but should be {expected!r}"
    )


def _find_fault_in_tree(expected: trees.Tree, answer: Any) -> str:
    """Return the first difference between the correct tree and the student's tree, or else ""."""
    seen: dict[int, object] = {}
    waiting = [(expected, answer, "the root")]
    getters = (
        ["getNodeValue", "isMyTurn"] if isinstance(expected, trees.GameTree) else ["getNodeValue"]
    )
    for wanted, node, name in waiting:
        if not hasattr(node, "getChildren"):
            return f"{name} is {format_value(node, 40)}, but should be a tree"
        if id(node) in seen:
            return f"{name} is the same object as another node, but should be a new object"
        seen[id(node)] = node
        for method in getters:
            if (value := getattr(node, method)()) != (wanted_value := getattr(wanted, method)()):
                found = format_value(value, 40)
                return f"{method}() of {name} is {found}, but should be {wanted_value!r}"
        children, correct = list(node.getChildren()), wanted.getChildren()
        if len(children) != len(correct):
            return f"the number of children of {name} is {len(children)}, not {len(correct)}"
        for number, pair in enumerate(zip(correct, children, strict=True), 1):
            waiting.append((*pair, f"child {number} of {name}"))
    return ""
