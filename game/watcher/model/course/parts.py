"""The six parts of the two assignments, and what each must do."""

import ast
import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import NamedTuple

from game.watcher.model.board.known_puzzle import KnownPuzzle
from game.watcher.model.course import trees
from game.watcher.model.course.cases import Case
from game.watcher.model.course.puzzles import KnownRectangula, KnownTour
from game.watcher.model.source import Definition, Source

LINTER = re.compile(r"cs112_\w*linter")  # the course's files import it, and it is often missing


class CoursePart(NamedTuple):
    """A class or a function that an assignment asks for."""

    name: str
    cases: Callable[[], list[Case]]  # the smallest first
    usual_call: str = ""  # what is watched if no CALL is given
    recursive: tuple[str, ...] = ()  # the topics of its cases that must use recursion
    parent: str = ""  # the part that it must inherit from
    stands_on: tuple[str, ...] = ()  # the parts whose code it uses
    puzzle: type[KnownPuzzle] | None = None

    def count_rules(self) -> int:
        """The demands for recursion and for a parent, each of which counts as one more case."""
        return len(self.recursive) + (1 if self.parent else 0)

    def count_cases(self) -> int:
        return len(self.cases()) + self.count_rules()


def _puzzle_cases(kind: type[KnownPuzzle]) -> list[Case]:
    boards = sorted(kind.test_boards(), key=lambda board: board.rows * board.cols)
    return [Case.of_puzzle(board) for board in boards]


def _puzzle_part(kind: type[KnownPuzzle]) -> CoursePart:
    name = kind.function
    return CoursePart(name, partial(_puzzle_cases, kind), kind.usual().call, (name,), puzzle=kind)


TREE = CoursePart("Tree", trees.tree_cases, recursive=("getTotalNumNodes", "getHeight", "str"))
FULL_TREE = CoursePart(
    "createFullTree",
    trees.full_tree_cases,
    "createFullTree(2, 2, 'A')",
    recursive=("createFullTree",),
    stands_on=("Tree",),
)
GAME_TREE = CoursePart("GameTree", trees.game_tree_cases, parent="Tree", stands_on=("Tree",))
NIM_TREE = CoursePart(
    "NimGameTree",
    trees.nim_tree_cases,
    "NimGameTree(3, True)",
    recursive=("NimGameTree",),
    parent="GameTree",
    stands_on=("Tree", "GameTree"),
)
ASSIGNMENTS = (
    (TREE, FULL_TREE, GAME_TREE, NIM_TREE, _puzzle_part(KnownTour)),
    (_puzzle_part(KnownRectangula),),
)
PARTS = {part.name: part for assignment in ASSIGNMENTS for part in assignment}
TREE_METHODS = frozenset(["addChild", *trees.QUESTIONS]) - {"str"}


def parts_in(source: Source) -> list[CoursePart]:
    """Those that `oopy watch` judges. Code that only shares a name with a part is none."""
    names = source.top_names
    methods = {n.name for n in getattr(names.get("Tree"), "body", ()) if isinstance(n, Definition)}
    has_trees = methods >= TREE_METHODS and bool(methods & {"__str__", "__repr__"})

    def is_of_the_course(part: CoursePart) -> bool:
        node = names[part.name]
        if part.puzzle and isinstance(node, Definition):
            needed = len(node.args.args) - len(node.args.defaults)
            return needed <= part.puzzle.parameters <= len(node.args.args)
        return bool(part.puzzle) or has_trees

    return [part for part in PARTS.values() if part.name in names and is_of_the_course(part)]


def near_name(part: CoursePart, source: Source) -> str:
    """A name that the file defines, and that may be a misspelling of the part's."""
    nodes = (n for n in source.top_names.values() if isinstance(n, Definition | ast.ClassDef))
    others = {n.name.lower(): n.name for n in nodes if n.name not in PARTS}
    return next((others[near] for near in get_close_matches(part.name.lower(), others, 1, 0.8)), "")


def definition_line(topic: str, part: CoursePart, source: Source) -> int:
    """Where the method that a topic is about is defined, or else where the part is."""
    node = source.top_names.get(part.name)
    names = ("getStringHelper", "__str__", "__repr__") if topic == "str" else (topic,)
    methods = {n.name: n.lineno for n in getattr(node, "body", ()) if isinstance(n, Definition)}
    return next((methods[name] for name in names if name in methods), node.lineno if node else 1)
