"""What Nim keeps: its shelf, and the tally of games against each opponent."""

from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from game.engine.storage.document import Document
from game.engine.storage.fields import Data, flag, typed, whole, wholes
from game.engine.storage.settings import Setting
from game.nim.model.attempt import NimAttempt, Opponent, Setup
from game.puzzle.slots import AttemptFormat
from game.puzzle.stars import stars_document
from solvers.nim.rules import Rules


def _parse_puzzle(data: Data) -> NimAttempt:
    rules = Rules(data["max_take"], flag(data["misere"]))
    opponent, first = Opponent(data["opponent"]), whole(data["first"], most=1)
    return NimAttempt(Setup(wholes(data["piles"]), rules, opponent, first))


def _dump_puzzle(attempt: NimAttempt) -> Data:
    setup = attempt.setup
    return {
        "piles": setup.piles,
        **asdict(setup.rules),
        "opponent": setup.opponent,
        "first": setup.first,
    }


NIM_GAMES = AttemptFormat("nim", _parse_puzzle, _dump_puzzle)


NO_TREE = "No tree"
TREE_PLACE = Setting("nim_tree", "", lambda value: typed(value, str))  # empty until it is chosen
STARS = stars_document("nim")


class WinsAndLosses(NamedTuple):
    won: int = 0
    lost: int = 0


@dataclass
class MatchRecords:
    games: dict[str, WinsAndLosses] = field(default_factory=dict)  # by opponent

    def against(self, opponent: str) -> WinsAndLosses:
        return self.games.get(opponent, WinsAndLosses())

    def enter_game(self, opponent: str, winner: int) -> None:
        won, lost = self.against(opponent)
        self.games[opponent] = (
            WinsAndLosses(won + 1, lost) if winner == 0 else WinsAndLosses(won, lost + 1)
        )


def _parse_records(data: Data) -> MatchRecords:
    games = data["games"].items()
    return MatchRecords(
        {opponent: WinsAndLosses(whole(won), whole(lost)) for opponent, (won, lost) in games}
    )


RECORDS = Document(
    "nim-records",
    MatchRecords,
    _parse_records,
    asdict,
)
