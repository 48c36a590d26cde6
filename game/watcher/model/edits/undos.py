"""Edits that add a missing undo after a recursive call: `path.pop()` for `path.append(x)`."""

import ast
import copy
from collections.abc import Collection, Iterator, Sequence

from game.watcher.model.bugs import Bug
from game.watcher.model.edits.edit import Edit, Editor
from game.watcher.model.source import Definition, list_child_expressions, name_called

COMMON_BLANKS = ("0", "None", "False", "-1", "''", "'.'")
OPPOSITE_METHODS = {"add": "remove", "remove": "add", "discard": "add"}
OPPOSITE_OPERATORS = {ast.Add: "-", ast.Sub: "+", ast.BitOr: "^", ast.BitXor: "^"}


def make_undo_edits(
    editor: Editor, function: Definition, recursive: Collection[str]
) -> Iterator[Edit]:
    """Yield edits that add a line after a recursive call, to undo a change made before that call.

    `recursive` holds the names of the file's recursive functions.
    """
    blanks = _guess_blanks(editor.source.tree)
    for blocks in _find_paths_to_calls(function.body, recursive):
        line = blocks[-1][-1].lineno  # the line of the recursive call
        for depth, block in enumerate(blocks):
            earlier = (
                n for n in block[:-1] if name_called(getattr(n, "value", None)) not in recursive
            )
            moves = [node for node in earlier if any(_make_undos(node, blanks))]
            singles = [undo for move in moves for undo in _make_undos(move, blanks)]
            combined = [
                "\n".join(next(_make_undos(m, [b, *blanks])) for m in moves[::-1]) for b in blanks
            ]
            for undo in dict.fromkeys(singles + combined if len(moves) > 1 else singles):
                # If a loop overwrites the same cell each time, one undo after it may be enough.
                for outer in blocks[depth::-1][:3]:
                    after = editor.insert_after(
                        _find_block_end(outer, function), editor.indent(outer[-1]), undo
                    )
                    yield Edit(Bug.FORGOTTEN_UNDO, line, (after,))


def _find_block_end(start: list[ast.stmt], function: Definition) -> ast.stmt:
    """Return the statement after which to insert the undo, in the block that begins with `start`.

    That is the block's last statement, not counting `return`, `continue` and `break`.
    """
    for node in ast.walk(function):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if isinstance(block, list) and block[: len(start)] == start:
                rest: list[ast.stmt] = block[len(start) - 1 :]
                stays = [
                    n for n in rest if not isinstance(n, ast.Return | ast.Continue | ast.Break)
                ]
                return stays[-1] if stays else rest[0]
    return start[-1]


def _find_paths_to_calls(
    block: list[ast.stmt], names: Collection[str]
) -> Iterator[list[list[ast.stmt]]]:
    """Yield, for each call of a function in `names`, the blocks around the call, outermost first.

    Each block is shortened, so that it ends with the statement that contains the call.
    """
    for index, node in enumerate(block):
        if isinstance(node, Definition):
            continue
        parts = list_child_expressions(node)
        if any(name_called(each) in names for part in parts for each in ast.walk(part)):
            yield [block[: index + 1]]
        for inner in (getattr(node, "body", []), getattr(node, "orelse", [])):
            for path in _find_paths_to_calls(inner, names):
                yield [block[: index + 1], *path]


def _guess_blanks(tree: ast.Module) -> list[str]:
    """Return values that may mean an empty cell: first those in the file, then common ones."""
    found = []
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp) and isinstance(node.left, ast.List) and node.left.elts:
            found.append(node.left.elts[0])
        elif isinstance(node, ast.ListComp):
            found.append(node.elt)
        elif isinstance(node, ast.Compare) and isinstance(node.left, ast.Subscript):
            found.append(node.comparators[0])
    texts = [ast.unparse(n) for n in found if isinstance(n, ast.Constant | ast.UnaryOp | ast.Name)]
    return list(dict.fromkeys([*texts, *COMMON_BLANKS]))[:10]


def _make_undos(node: ast.stmt, blanks: Sequence[str]) -> Iterator[str]:
    """Yield the code of each possible undo of a statement, such as `a.pop()` for `a.append(x)`."""
    match node:
        case ast.Assign(targets=[ast.Subscript() as target]):
            yield from (f"{ast.unparse(target)} = {blank}" for blank in blanks)
            yield f"del {ast.unparse(target)}"
        case ast.Assign(targets=[ast.Tuple(elts=[ast.Subscript(), ast.Subscript()])]):
            yield ast.unparse(node)  # to undo a swap, do the same swap again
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
            for blank in blanks:  # for example, `place(row, col, 0)` may undo `place(row, col, 5)`
                arguments = ", ".join([*map(ast.unparse, others), blank])
                yield f"{ast.unparse(call.func)}({arguments})"
        case ast.For(body=[inner]):
            for undo in _make_undos(inner, blanks):
                loop = copy.copy(node)
                loop.body = ast.parse(undo).body
                yield ast.unparse(loop)
