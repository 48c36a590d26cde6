"""What the knight's screen says while it waits for the player."""

from game.engine.model.words import Remark
from game.knight.model.game import KnightGame
from solvers.cells import Cell, cell_name
from solvers.knight.existence import why_no_tour
from solvers.knight.rules import TourSpec

WATCH = Remark("Can the knight visit every square, and none twice?")
RACE = Remark(
    "Plain against Smart.", "Click a start square. Both searches then take steps at the same rate."
)


def no_tour(spec: TourSpec, start: Cell) -> Remark | None:
    if reason := why_no_tour(spec):
        return Remark("No such tour exists.", reason)
    if reason := why_no_tour(spec, start):
        return Remark(f"No tour starts on {cell_name(start)}.", reason)
    return None


def next_jump(game: KnightGame) -> Remark:
    if not game.onward():
        return Remark("No jump is left.", "Undo, or click an earlier square to go back to it.")
    title = f"Jump from {cell_name(game.path[-1])}."
    if game.spec.givens:
        return Remark(title, "Visit every square. Land on each yellow number on just that move.")
    if len(game.path) == 1:
        return Remark(title, "Click a ringed square. Any other square becomes the start.")
    return Remark(title, "Click a ringed square. An earlier square takes you back to it.")


def why_not(game: KnightGame, square: Cell) -> str:
    """For a free square that the knight may not jump to."""
    here = game.position.square
    if square in game.spec.jumps(here):
        return f"That would be move {game.position.length + 1}, which breaks a given number."
    return f"{cell_name(square)} is not a knight’s jump from {cell_name(here)}."
