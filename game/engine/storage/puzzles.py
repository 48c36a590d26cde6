"""Puzzles in progress. A save holds the puzzle and the moves, and loads by replaying them."""

from collections.abc import Callable
from typing import Any, TypeVar

from game.engine.model.history import Attempt, Change, History
from game.engine.storage.fields import amount, typed, whole, wholes
from game.engine.storage.store import Document
from game.knight.model.game import KnightGame
from game.nim.model.game import NimGame, Opponent, Setup
from game.rectangula.model.draft import Draft
from game.rectangula.model.game import RectangulaGame
from solvers.knight.tours import Quest
from solvers.nim.rules import Rules
from solvers.rectangula.board import UNKNOWN, Board
from solvers.rectangula.reasoning import Grade

A = TypeVar("A", bound=Attempt[Any])
SLOTS = ("current", "previous", "following")


def _history_document(
    name: str, parse_puzzle: Callable[[Any], A], dump_puzzle: Callable[[A], dict[str, Any]]
) -> Document[History[A] | None]:
    def parse_attempt(data: Any) -> A:
        attempt = parse_puzzle(data)
        for verb, moves in typed(data["changes"], list):
            change = Change(typed(verb, str), tuple(wholes(move, least=UNKNOWN) for move in moves))
            attempt.positions.append(attempt.after(attempt.positions[-1], change))
            attempt.changes.append(change)
        attempt.cursor = whole(data["cursor"], most=len(attempt.changes))
        attempt.hints, attempt.counted = whole(data["hints"]), typed(data["counted"], bool)
        return attempt

    def parse(data: Any) -> History[A]:
        history = History(parse_attempt(data["current"]))
        history.previous, history.following = (
            parse_attempt(data[slot]) if slot in data else None for slot in SLOTS[1:]
        )
        return history

    def dump(history: History[A] | None) -> dict[str, Any]:
        return {
            slot: dump_puzzle(attempt)
            | {name: getattr(attempt, name) for name in ("changes", "cursor", "hints", "counted")}
            for slot in SLOTS
            if (attempt := getattr(history, slot))
        }

    return Document(name, lambda: None, parse, dump)


def _parse_board(data: Any) -> Board:
    board = Board.from_grid(data["board"])
    if board.area == 0:
        raise ValueError("the board has no cells")
    return board


def _parse_rectangula(data: Any) -> RectangulaGame:
    grade = None if data["grade"] is None else Grade(data["grade"])
    game = RectangulaGame(_parse_board(data), grade, typed(data["name"], str))
    game.seconds = amount(data["seconds"])
    return game


def _dump_rectangula(game: RectangulaGame) -> dict[str, Any]:
    return {
        "board": game.board.to_grid(),
        "grade": game.grade,
        "name": game.name,
        "seconds": round(game.seconds, 2),
    }


def _parse_knight(data: Any) -> KnightGame:
    return KnightGame(Quest.checked(data["rows"], data["cols"], data["closed"]), data["start"])


def _dump_knight(game: KnightGame) -> dict[str, Any]:
    return game.quest._asdict() | {"start": game.positions[0][0]}


def _parse_nim(data: Any) -> NimGame:
    rules = Rules(data["max_take"], typed(data["misere"], bool))
    return NimGame(
        Setup(
            wholes(data["piles"]), rules, Opponent(data["opponent"]), whole(data["first"], most=1)
        )
    )


def _dump_nim(game: NimGame) -> dict[str, Any]:
    setup = game.setup
    rules = {"max_take": setup.rules.max_take, "misere": setup.rules.misere}
    return {"piles": setup.piles, **rules, "opponent": setup.opponent, "first": setup.first}


RECTANGULA = _history_document("rectangula", _parse_rectangula, _dump_rectangula)
EDITOR = _history_document(
    "editor",
    lambda data: Draft(_parse_board(data)),
    lambda draft: {"board": draft.first_board.to_grid()},
)
KNIGHT = _history_document("knight", _parse_knight, _dump_knight)
NIM = _history_document("nim", _parse_nim, _dump_nim)
