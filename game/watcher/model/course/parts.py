"""The parts of the two assignments, and the cases on which each is tested.

A case is the text of a CALL, so that `oopy watch` can show whichever one fails.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from game.watcher.model.run import KnownPuzzle
from game.watcher.model.source import Definition, Source
from solvers import trees
from solvers.knight import judge as knight
from solvers.knight import tester as knight_tester
from solvers.knight.rules import TourSpec
from solvers.rectangula import rules as rectangula
from solvers.rectangula import tester as rectangula_tester
from solvers.rectangula.board import Board
from solvers.rectangula.questions import solution
from solvers.trials import shown

TREE_PARTS = ("Tree", "createFullTree", "GameTree", "NimGameTree")
PUZZLE_PARTS = ("knightsTour", "solveRectangula")
PARTS = (*TREE_PARTS, *PUZZLE_PARTS)
# What is watched if no CALL is given. Any plain backtracker soon finishes it, after some undos.
USUAL_CALLS = {
    "solveRectangula": "solveRectangula([[2, 3, 0, 0, 0, 2], [0, 0, 0, 4, 0, 2], "
    "[0, 0, 0, 3, 0, 0], [4, 3, 0, 2, 0, 2], [0, 0, 3, 0, 0, 4], [0, 0, 2, 0, 0, 0]])",
    "knightsTour": "knightsTour(3, 4)",
    "NimGameTree": "NimGameTree(3, True)",
    "createFullTree": "createFullTree(2, 2, 'A')",
}
TREE_METHODS = ("getNodeValue", "getChildren", "addChild", "getTotalNumNodes", "getHeight")
TREES = (  # each is built as `t`
    "t = {A}",
    "t = {A}; t.addChild({B})",
    "t = {A}; t.addChild({B}); t.addChild({C})",
    "t = {A}; b = {B}; t.addChild(b); b.addChild({C})",
    "t = {A}; b = {B}; t.addChild(b); t.addChild({C}); b.addChild({D})",
    "t = {A}; c = {C}; t.addChild({B}); t.addChild(c); c.addChild({D})",
    "t = {A}; b = {B}; c = {C}; d = {D}; t.addChild(b); t.addChild(c); b.addChild(d); "
    "c.addChild({E}); c.addChild({F}); d.addChild({G}); t.addChild({H})",
)
QUESTIONS = (
    "t.getNodeValue()",
    "[child.getNodeValue() for child in t.getChildren()]",
    "t.getTotalNumNodes()",
    "t.getHeight()",
    "str(t)",
)
TINY = 6  # cells


class Case(NamedTuple):
    call: str
    fault_in: Callable[[Any], str]  # given the answer. It is empty if that is right
    topic: str = ""  # cases of different topics may fail for different bugs
    is_tiny: bool = True
    board: list[list[Any]] | None = None  # an argument that must be left as it was


def cases_of(part: str) -> list[Case]:
    """The smallest first."""
    if part == "knightsTour":
        sizes = sorted(knight_tester.TRIALS, key=lambda size: size[0] * size[1])
        return [puzzle_case(TourSpec(*size)) for size in sizes]
    if part == "solveRectangula":
        boards = [*rectangula_tester.boards(), ast.literal_eval(USUAL_CALLS[part][len(part) :])]
        return [*map(puzzle_case, sorted(map(Board.from_grid, boards), key=lambda b: b.area))]
    return [
        Case(call, partial(_tree_fault, _our_answer(call)), topic)
        for call, topic in _tree_calls(part)
    ]


def puzzle_case(puzzle: Board | TourSpec) -> Case:
    fault_in, is_tiny = partial(fault_on, puzzle), puzzle.rows * puzzle.cols <= TINY
    if isinstance(puzzle, TourSpec):
        return Case(f"knightsTour({puzzle.rows}, {puzzle.cols})", fault_in, "", is_tiny)
    grid = puzzle.to_grid()
    return Case(f"solveRectangula({grid})", fault_in, "", is_tiny, grid)


def puzzle_of(name: str, arguments: Sequence[Any]) -> KnownPuzzle:
    """Only the course's own functions have rules that we know."""
    try:
        if name == "solveRectangula" and len(arguments) == 1:
            return Board.from_grid(arguments[0])
        if name == "knightsTour" and len(arguments) in (1, 2):
            return TourSpec.checked(arguments[0], arguments[-1], False)
    except (TypeError, ValueError):
        pass
    return None


def fault_on(puzzle: Board | TourSpec, answer: Any) -> str:
    if isinstance(puzzle, TourSpec):
        return knight.fault_in(puzzle, answer) or ""
    if isinstance(answer, list | tuple):
        answer = answer[: puzzle.area + 1]  # that many are already too many
    return rectangula.fault_in(puzzle, answer, solvable=solution(puzzle) is not None) or ""


def _tree_calls(part: str) -> Iterator[tuple[str, str]]:
    if part == "createFullTree":
        for height, width in ((0, 0), (0, 2), (1, 0), (1, 1), (1, 2), (2, 1), (2, 3), (3, 2)):
            yield f"createFullTree({height}, {width}, 'A')", ""
    elif part == "NimGameTree":
        for pieces, turn in ((0, True), (1, False), (2, True), (3, False), (6, True)):
            yield f"NimGameTree({pieces}, {turn})", ""
        yield "str(NimGameTree(2, True))", "str"
    else:
        turns = ("", "") if part == "Tree" else (", True", ", False")
        nodes = {x: f"{part}('{x}'{turns[n % 2]})" for n, x in enumerate("ABCDEFGH")}
        for tree in TREES:
            for question in QUESTIONS:
                yield f"{tree.format(**nodes)}; {question}", question
        yield f"str({part}(7{turns[1]}))", "str(t)"
        for is_mine in (True, False) if part == "GameTree" else ():
            yield f"GameTree('A', {is_mine}).isMyTurn()", "isMyTurn"


def _our_answer(call: str) -> Any:
    *statements, last = call.split("; ")
    names = dict(vars(trees))
    exec("\n".join(statements), names)
    return eval(last, names)


def _tree_fault(ours: Any, theirs: Any) -> str:
    if not isinstance(ours, trees.Tree):
        is_right = type(theirs) is type(ours) and theirs == ours
        return "" if is_right else f"the answer is {shown(theirs, 80)}, but should be {ours!r}"
    seen: dict[int, object] = {}
    waiting = [(ours, theirs, "the root")]
    for wanted, node, name in waiting:
        if not hasattr(node, "getChildren"):
            return f"{name} is {shown(node, 40)}, but should be a tree"
        if id(node) in seen:
            return f"{name} is the very same object as another node, but should be a new one"
        seen[id(node)] = node
        for method in ("getNodeValue", "isMyTurn")[: 1 + isinstance(wanted, trees.GameTree)]:
            if (said := getattr(node, method)()) != (truth := getattr(wanted, method)()):
                return f"{method}() of {name} is {shown(said, 40)}, but should be {truth!r}"
        children, right = list(node.getChildren()), wanted.getChildren()
        if len(children) != len(right):
            return f"the number of children of {name} is {len(children)}, not {len(right)}"
        for number, pair in enumerate(zip(right, children, strict=True), 1):
            waiting.append((*pair, f"child {number} of {name}"))
    return ""


def parts_in(source: Source) -> list[str]:
    """Those that `oopy watch` judges. A class that only shares the name Tree is none."""
    names, tree = source.top_names, source.top_names.get("Tree")
    methods = {node.name for node in getattr(tree, "body", ()) if isinstance(node, Definition)}
    has_trees = methods >= set(TREE_METHODS) and bool(methods & {"__str__", "__repr__"})
    parts = [part for part in PARTS if part in names and (has_trees or part in PUZZLE_PARTS)]
    tour = names.get("knightsTour")
    is_for_squares = isinstance(tour, Definition) and len(tour.args.args) < 2
    return [part for part in parts if not (part == "knightsTour" and is_for_squares)]
