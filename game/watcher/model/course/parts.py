"""The six classes and functions that the two assignments ask for, and their requirements."""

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

LINTER = re.compile(r"cs112_\w*linter")  # course files import this. It is often not installed


class CoursePart(NamedTuple):
    """A class or a function that an assignment asks for."""

    name: str
    cases: Callable[[], list[Case]]  # returns the test cases, smallest first
    usual_call: str = ""  # the function call to watch if the user does not type one
    recursive: tuple[str, ...] = ()  # the functions and methods that must be recursive
    parent: str = ""  # the name of the class that this class must inherit from
    stands_on: tuple[str, ...] = ()  # the names of the assignment's classes that this code uses
    puzzle: type[KnownPuzzle] | None = None

    def count_rules(self) -> int:
        """Return the number of rules on recursion and inheritance. Each counts as one test."""
        return len(self.recursive) + (1 if self.parent else 0)

    def count_cases(self) -> int:
        return len(self.cases()) + self.count_rules()


def _make_puzzle_cases(kind: type[KnownPuzzle]) -> list[Case]:
    boards = sorted(kind.make_test_boards(), key=lambda board: board.rows * board.cols)
    return [Case.from_puzzle(board) for board in boards]


def _make_puzzle_part(kind: type[KnownPuzzle]) -> CoursePart:
    name = kind.function
    cases = partial(_make_puzzle_cases, kind)
    return CoursePart(name, cases, kind.make_default().call, recursive=(name,), puzzle=kind)


TREE = CoursePart("Tree", trees.make_tree_cases, recursive=("getTotalNumNodes", "getHeight", "str"))
FULL_TREE = CoursePart(
    "createFullTree",
    trees.make_full_tree_cases,
    "createFullTree(2, 2, 'A')",
    recursive=("createFullTree",),
    stands_on=("Tree",),
)
GAME_TREE = CoursePart("GameTree", trees.make_game_tree_cases, parent="Tree", stands_on=("Tree",))
NIM_TREE = CoursePart(
    "NimGameTree",
    trees.make_nim_tree_cases,
    "NimGameTree(3, True)",
    recursive=("NimGameTree",),
    parent="GameTree",
    stands_on=("Tree", "GameTree"),
)
ASSIGNMENTS = (
    (TREE, FULL_TREE, GAME_TREE, NIM_TREE, _make_puzzle_part(KnownTour)),
    (_make_puzzle_part(KnownRectangula),),
)
PARTS = {part.name: part for assignment in ASSIGNMENTS for part in assignment}
TREE_METHODS = frozenset(["addChild", *trees.QUESTIONS]) - {"str"}


def find_parts(source: Source) -> list[CoursePart]:
    """Return the assignments' classes and functions that the file defines, for `oopy watch`.

    A matching name is not enough: the parameters or the methods must also match the assignment.
    """
    names = source.top_names
    methods = {n.name for n in getattr(names.get("Tree"), "body", ()) if isinstance(n, Definition)}
    has_trees = methods >= TREE_METHODS and bool(methods & {"__str__", "__repr__"})

    def is_course_code(part: CoursePart) -> bool:
        node = names[part.name]
        if part.puzzle and isinstance(node, Definition):
            needed = len(node.args.args) - len(node.args.defaults)
            return needed <= part.puzzle.parameters <= len(node.args.args)
        return bool(part.puzzle) or has_trees

    return [part for part in PARTS.values() if part.name in names and is_course_code(part)]


def find_misspelled_name(part: CoursePart, source: Source) -> str:
    """Return a name in the file that may be a misspelling of `part.name`, or else ""."""
    nodes = (n for n in source.top_names.values() if isinstance(n, Definition | ast.ClassDef))
    others = {n.name.lower(): n.name for n in nodes if n.name not in PARTS}
    return next((others[near] for near in get_close_matches(part.name.lower(), others, 1, 0.8)), "")


def definition_line(topic: str, part: CoursePart, source: Source) -> int:
    """Return the line that defines the method `topic`. If it is missing, return `part`'s line."""
    node = source.top_names.get(part.name)
    names = ("getStringHelper", "__str__", "__repr__") if topic == "str" else (topic,)
    methods = {n.name: n.lineno for n in getattr(node, "body", ()) if isinstance(n, Definition)}
    return next((methods[name] for name in names if name in methods), node.lineno if node else 1)
