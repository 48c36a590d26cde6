"""Which top-level statements set up something that a function or a class may use."""

import ast
from collections.abc import Iterable
from functools import lru_cache

from game.watcher.model.source import CodeChunk, Definition, Source, imported_names, names_in
from solvers.pauses import allow_pause

EVERY_NAME = "*"  # what `from … import *` binds
CACHED_NODES = 4096


def set_up_of(names: Iterable[str], source: Source) -> set[int]:
    """The first lines of the chunks that define or change what these functions and classes use."""
    wanted = {*names, EVERY_NAME}
    chunks = [chunk for chunk in source.chunks if not _only_uses(chunk, wanted, source)]
    changes = [(chunk, changed_by(chunk.statements, source)) for chunk in chunks]
    found: set[int] = set()
    while new := [p for p, changed in changes if changed & wanted and p.first not in found]:
        found |= {chunk.first for chunk in new}
        for node in source.reached_from(each for chunk in new for each in chunk.statements):
            wanted |= names_in(node) - _locals_of(node)
    return found


def changed_by(statements: list[ast.stmt], source: Source) -> set[str]:
    """The global names that statements may bind, or whose objects they may change."""
    defined = [n for n in statements if isinstance(n, Definition | ast.ClassDef)]
    changed = {node.name for node in defined}
    for node in source.reached_from(n for n in statements if n not in defined):
        allow_pause()
        changed |= (_targets_in(node) - source.imported) | _imports_in(node)
    return changed - {""}


def globals_read(source: Source) -> set[str]:
    """The names from outside themselves that the file's functions use."""
    return {name for each in source.functions for name in names_in(each) - _locals_of(each)}


def _only_uses(chunk: CodeChunk, names: set[str], source: Source) -> bool:
    """Whether it calls one of them, as a student's own test does, and defines nothing."""
    if any(isinstance(node, Definition | ast.ClassDef) for node in chunk.statements):
        return False
    return any(source.names_used_by(node) & names for node in source.reached_from(chunk.statements))


@lru_cache(CACHED_NODES)
def _targets_in(node: ast.AST) -> frozenset[str]:
    return frozenset(map(_target_of, ast.walk(node))) - _locals_of(node)


@lru_cache(CACHED_NODES)
def _imports_in(node: ast.AST) -> frozenset[str]:
    return frozenset(name for each in ast.walk(node) for name in imported_names(each))


def _target_of(node: ast.AST) -> str:
    """`table` for `table = …`, `table[n] = …` and `table[n].append(…)`."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        node = node.func
    elif not isinstance(getattr(node, "ctx", None), ast.Store):
        return ""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _locals_of(node: ast.AST) -> set[str]:
    if not isinstance(node, Definition | ast.ClassDef):
        return set()
    inner = list(ast.walk(node))
    stored = {n.id for n in inner if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    declared = {name for each in inner if isinstance(each, ast.Global) for name in each.names}
    return (stored | {each.arg for each in inner if isinstance(each, ast.arg)}) - declared
