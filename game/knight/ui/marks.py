"""What is marked on the knight's board while a person plays or paints it."""

from game.engine.ui.canvas import Canvas
from game.knight.model.advice import KnightAdvice
from game.knight.model.game import KnightGame
from game.knight.ui.view import KnightView
from solvers.cells import Cell
from solvers.knight.existence import quick_proof


def mark_proof(canvas: Canvas, view: KnightView, start: Cell | None, icon: str = "") -> None:
    """The squares that show why a shape has no tour, if any do."""
    if view.spec.holes and (proof := quick_proof(view.spec, start)):
        for square in proof.squares:
            view.mark(canvas, square, "undo", icon)


def mark_jumps(canvas: Canvas, view: KnightView, game: KnightGame, *, counted: bool) -> None:
    givens = {given.square: str(given.number) for given in game.spec.givens}
    for square, exits in game.onward().items():
        view.mark_jump(canvas, square, givens.get(square, str(exits) if counted else ""))


def mark_advice(canvas: Canvas, view: KnightView, game: KnightGame, advice: KnightAdvice) -> None:
    numbered = {*game.path, *(given.square for given in game.spec.givens)}
    for square in advice.trouble:
        view.mark(canvas, square, "undo", "" if square in numbered else "cross")
    if target := advice.jump or advice.back_to:
        view.mark(canvas, target, "yellow")
