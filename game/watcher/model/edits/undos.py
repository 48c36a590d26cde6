"""Edits that add a missing undo. Each is made from a move before a recursive call."""

import ast
import copy
from collections.abc import Collection, Iterator, Sequence

from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Edit, Editor
from game.watcher.model.source import Definition, name_called

USUAL_BLANKS = ("0", "None", "False", "-1", "''", "'.'")
OPPOSITE_METHODS = {"add": "remove", "remove": "add", "discard": "add"}
OPPOSITE_OPERATORS = {ast.Add: "-", ast.Sub: "+", ast.BitOr: "^", ast.BitXor: "^"}


def undo_edits(editor: Editor, function: Definition, recursive: Collection[str]) -> Iterator[Edit]:
    """`recursive` are the names of the functions whose calls go deeper."""
    blanks = _blanks_in(editor.source.tree)
    for blocks in _ways_to_a_call(function.body, recursive):
        line = blocks[-1][-1].lineno  # of the call
        for depth, block in enumerate(blocks):
            earlier = (
                n for n in block[:-1] if name_called(getattr(n, "value", None)) not in recursive
            )
            moves = [node for node in earlier if any(_undos_of(node, blanks))]
            singles = [undo for move in moves for undo in _undos_of(move, blanks)]
            both = [
                "\n".join(next(_undos_of(m, [b, *blanks])) for m in moves[::-1]) for b in blanks
            ]
            for undo in dict.fromkeys(singles + both if len(moves) > 1 else singles):
                # A move that overwrites the one before may be undone once, further out.
                for outer in blocks[depth::-1][:3]:
                    after = editor.adding_after(
                        _end_of(outer, function), editor.indent(outer[-1]), undo
                    )
                    yield Edit(Bug.FORGOTTEN_UNDO, line, (after,))


def _end_of(start: list[ast.stmt], function: Definition) -> ast.stmt:
    """The last statement of the block that begins so, but for one that leaves the block."""
    for node in ast.walk(function):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if isinstance(block, list) and block[: len(start)] == start:
                rest: list[ast.stmt] = block[len(start) - 1 :]
                stays = [
                    n for n in rest if not isinstance(n, ast.Return | ast.Continue | ast.Break)
                ]
                return stays[-1] if stays else rest[0]
    return start[-1]


def _ways_to_a_call(
    block: list[ast.stmt], names: Collection[str]
) -> Iterator[list[list[ast.stmt]]]:
    """For each recursive call, the blocks that it is in, each as far as its statement."""
    for index, node in enumerate(block):
        if isinstance(node, Definition):
            continue
        heads = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        if any(name_called(each) in names for head in heads for each in ast.walk(head)):
            yield [block[: index + 1]]
        for inner in (getattr(node, "body", []), getattr(node, "orelse", [])):
            for way in _ways_to_a_call(inner, names):
                yield [block[: index + 1], *way]


def _blanks_in(tree: ast.Module) -> list[str]:
    """What the file fills its lists with, and then the usual values."""
    found = []
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp) and isinstance(node.left, ast.List) and node.left.elts:
            found.append(node.left.elts[0])
        elif isinstance(node, ast.ListComp):
            found.append(node.elt)
        elif isinstance(node, ast.Compare) and isinstance(node.left, ast.Subscript):
            found.append(node.comparators[0])
    texts = [ast.unparse(n) for n in found if isinstance(n, ast.Constant | ast.UnaryOp | ast.Name)]
    return list(dict.fromkeys([*texts, *USUAL_BLANKS]))[:10]


def _undos_of(node: ast.stmt, blanks: Sequence[str]) -> Iterator[str]:
    match node:
        case ast.Assign(targets=[ast.Subscript() as target]):
            yield from (f"{ast.unparse(target)} = {blank}" for blank in blanks)
            yield f"del {ast.unparse(target)}"
        case ast.Assign(targets=[ast.Tuple(elts=[ast.Subscript(), ast.Subscript()])]):
            yield ast.unparse(node)  # a swap is its own undo
        case ast.AugAssign() if type(node.op) in OPPOSITE_OPERATORS:
            sign = OPPOSITE_OPERATORS[type(node.op)]
            yield f"{ast.unparse(node.target)} {sign}= {ast.unparse(node.value)}"
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="append", value=owner))):
            yield f"{ast.unparse(owner)}.pop()"
        case ast.Expr(value=ast.Call(func=ast.Attribute() as method, args=[item])) if (
            method.attr in OPPOSITE_METHODS
        ):
            opposite = OPPOSITE_METHODS[method.attr]
            yield f"{ast.unparse(method.value)}.{opposite}({ast.unparse(item)})"
        case ast.Expr(value=ast.Call(args=[*others, _]) as call) if name_called(call) != "print":
            for blank in blanks:  # a helper that writes its last argument
                arguments = ", ".join([*map(ast.unparse, others), blank])
                yield f"{ast.unparse(call.func)}({arguments})"
        case ast.For(body=[inner]):
            for undo in _undos_of(inner, blanks):
                loop = copy.copy(node)
                loop.body = ast.parse(undo).body
                yield ast.unparse(loop)
