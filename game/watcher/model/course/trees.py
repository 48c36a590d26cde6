"""The cases for the course's trees. Our own trees say what each answer should be."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from game.watcher.model.course.cases import Case
from solvers import trees
from solvers.trials import shown

SHAPES = (  # each is built as `t`
    "t = {A}",
    "t = {A}; t.addChild({B})",
    "t = {A}; t.addChild({B}); t.addChild({C})",
    "t = {A}; b = {B}; t.addChild(b); b.addChild({C})",
    "t = {A}; b = {B}; t.addChild(b); t.addChild({C}); b.addChild({D})",
    "t = {A}; c = {C}; t.addChild({B}); t.addChild(c); c.addChild({D})",
    "t = {A}; b = {B}; c = {C}; d = {D}; t.addChild(b); t.addChild(c); b.addChild(d); "
    "c.addChild({E}); c.addChild({F}); d.addChild({G}); t.addChild({H})",
)
QUESTIONS = {
    "getNodeValue": "t.getNodeValue()",
    "getChildren": "[child.getNodeValue() for child in t.getChildren()]",
    "getTotalNumNodes": "t.getTotalNumNodes()",
    "getHeight": "t.getHeight()",
    "str": "str(t)",
}


def tree_cases() -> list[Case]:
    return list(_questions("Tree", ("", "")))


def game_tree_cases() -> list[Case]:
    """Each question relies on the same question about a Tree, and on a Tree's structure."""
    needs = _calls_about(tree_cases(), "getNodeValue", "getChildren")
    pairs = zip(_questions("GameTree", (", True", ", False")), tree_cases(), strict=True)
    inherited = [case._replace(needs=(base.call, *needs)) for case, base in pairs]
    turns = [
        _case(f"GameTree('A', {turn}).isMyTurn()", "isMyTurn", needs[:1], is_telling=False)
        for turn in (True, False)
    ]
    return inherited + turns


def full_tree_cases() -> list[Case]:
    needs = _calls_about(tree_cases(), "getNodeValue", "getChildren")
    sizes = ((0, 0), (0, 2), (1, 0), (1, 1), (1, 2), (2, 1), (2, 3), (3, 2))
    return [
        _case(f"createFullTree({h}, {n}, 'A')", "createFullTree", needs, is_telling=h * n > 1)
        for h, n in sizes
    ]


def nim_tree_cases() -> list[Case]:
    bases = [*tree_cases(), *game_tree_cases()]
    needs = _calls_about(bases, "getNodeValue", "getChildren", "isMyTurn")
    games = ((0, True), (1, False), (2, True), (3, False), (6, True))
    cases = [
        _case(f"NimGameTree({pieces}, {turn})", "NimGameTree", needs, is_telling=pieces > 1)
        for pieces, turn in games
    ]
    needs += _calls_about(bases, "str")
    return [*cases, _case("str(NimGameTree(2, True))", "str", needs, is_telling=False)]


def _questions(name: str, turns: tuple[str, str]) -> Iterator[Case]:
    nodes = {x: f"{name}('{x}'{turns[n % 2]})" for n, x in enumerate("ABCDEFGH")}
    for shape in SHAPES:
        for topic, question in QUESTIONS.items():
            call = f"{shape.format(**nodes)}; {question}"
            yield _case(call, topic, is_telling="addChild" in shape)
    yield _case(f"str({name}(7{turns[1]}))", "str", is_telling=False)


def _calls_about(cases: list[Case], *topics: str) -> tuple[str, ...]:
    return tuple(case.call for case in cases if case.topic in topics)


def _case(call: str, topic: str, needs: tuple[str, ...] = (), *, is_telling: bool = True) -> Case:
    return Case(call, partial(_fault_in, call), topic, is_telling, needs=needs)


def _fault_in(call: str, theirs: Any) -> str:
    *statements, last = call.split("; ")
    names = dict(vars(trees))
    exec("\n".join(statements), names)
    ours = eval(last, names)
    if isinstance(ours, trees.Tree):
        return _fault_in_tree(ours, theirs)
    is_right = type(theirs) is type(ours) and theirs == ours
    return "" if is_right else f"the answer is {shown(theirs, 80)}, but should be {ours!r}"


def _fault_in_tree(ours: trees.Tree, theirs: Any) -> str:
    seen: dict[int, object] = {}
    waiting = [(ours, theirs, "the root")]
    getters = ["getNodeValue", "isMyTurn"] if isinstance(ours, trees.GameTree) else ["getNodeValue"]
    for wanted, node, name in waiting:
        if not hasattr(node, "getChildren"):
            return f"{name} is {shown(node, 40)}, but should be a tree"
        if id(node) in seen:
            return f"{name} is the very same object as another node, but should be a new one"
        seen[id(node)] = node
        for method in getters:
            if (said := getattr(node, method)()) != (truth := getattr(wanted, method)()):
                return f"{method}() of {name} is {shown(said, 40)}, but should be {truth!r}"
        children, right = list(node.getChildren()), wanted.getChildren()
        if len(children) != len(right):
            return f"the number of children of {name} is {len(children)}, not {len(right)}"
        for number, pair in enumerate(zip(right, children, strict=True), 1):
            waiting.append((*pair, f"child {number} of {name}"))
    return ""
