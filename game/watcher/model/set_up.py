"""Finds the top-level statements that set up the globals that a function or a class uses."""

import ast
from collections.abc import Iterable
from functools import lru_cache

from game.watcher.model.source import (
    CodeChunk,
    Definition,
    Source,
    find_assigned_names,
    find_imported_names,
    find_names,
)
from solvers.pauses import allow_pause

EVERY_NAME = "*"  # this name means all the names that `from … import *` defines
CACHED_NODES = 4096


def set_up_of(names: Iterable[str], source: Source) -> set[int]:
    """Return the first line of each top-level statement that these functions and classes need.

    A statement is needed if it defines or changes a global that they use, directly or indirectly.
    """
    wanted = {*names, EVERY_NAME}
    chunks = [chunk for chunk in source.chunks if not _is_only_a_user(chunk, wanted, source)]
    changes = [(chunk, find_changed_globals(chunk.statements, source)) for chunk in chunks]
    found: set[int] = set()
    while new := [p for p, changed in changes if changed & wanted and p.first not in found]:
        found |= {chunk.first for chunk in new}
        for node in source.find_reachable(each for chunk in new for each in chunk.statements):
            wanted |= find_names(node) - _find_locals(node)
    return found


def find_changed_globals(statements: list[ast.stmt], source: Source) -> set[str]:
    """Return the global names that these statements may assign, or whose objects may change."""
    defined = [n for n in statements if isinstance(n, Definition | ast.ClassDef)]
    changed = {node.name for node in defined}
    for node in source.find_reachable(n for n in statements if n not in defined):
        allow_pause()
        changed |= (_find_targets(node) - source.imported) | _find_imports(node)
    return changed - {""}


def find_globals_read(source: Source) -> set[str]:
    """Return the names that the file's functions use, except for their local variables."""
    return {name for each in source.functions for name in find_names(each) - _find_locals(each)}


def _is_only_a_user(chunk: CodeChunk, names: set[str], source: Source) -> bool:
    """Return whether `chunk` uses one of `names` and defines nothing, as a test does."""
    if any(isinstance(node, Definition | ast.ClassDef) for node in chunk.statements):
        return False
    return any(
        source.names_used_by(node) & names for node in source.find_reachable(chunk.statements)
    )


@lru_cache(CACHED_NODES)
def _find_targets(node: ast.AST) -> frozenset[str]:
    return frozenset(map(_find_target, ast.walk(node))) - _find_locals(node)


@lru_cache(CACHED_NODES)
def _find_imports(node: ast.AST) -> frozenset[str]:
    return frozenset(name for each in ast.walk(node) for name in find_imported_names(each))


def _find_target(node: ast.AST) -> str:
    """Return the variable that `node` may change, or "" if there is none.

    For example, return "table" for `table = …`, `table[n] = …` and `table[n].append(…)`.
    """
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        node = node.func
    elif not isinstance(getattr(node, "ctx", None), ast.Store):
        return ""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _find_locals(node: ast.AST) -> set[str]:
    if not isinstance(node, Definition | ast.ClassDef):
        return set()
    inner = list(ast.walk(node))
    parameters = {each.arg for each in inner if isinstance(each, ast.arg)}
    declared = {name for each in inner if isinstance(each, ast.Global) for name in each.names}
    return (find_assigned_names(inner) | parameters) - declared
