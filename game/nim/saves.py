"""What Nim saves: attempts, stars, the wins and losses against each opponent, and one setting."""

from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from game.engine.storage.document import Document
from game.engine.storage.fields import Data, read_flag, read_integer, read_integers, read_typed
from game.engine.storage.settings import Setting
from game.nim.model.attempt import NimAttempt, Opponent, Setup
from game.puzzle.slots import AttemptFormat
from game.puzzle.stars import stars_document
from solvers.nim.rules import Rules


def _parse_puzzle(data: Data) -> NimAttempt:
    rules = Rules(data["max_take"], read_flag(data["misere"]))
    opponent, first = Opponent(data["opponent"]), read_integer(data["first"], most=1)
    return NimAttempt(Setup(read_integers(data["piles"]), rules, opponent, first))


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
# Whether the game tree is shown: "Beside" means yes, and NO_TREE means no. The value is "" until
# the player chooses.
TREE_PLACE = Setting("nim_tree", "", lambda value: read_typed(value, str))
STARS = stars_document("nim")


class WinsAndLosses(NamedTuple):
    """How many times player 0 (you) has won and lost against one opponent."""

    won: int = 0
    lost: int = 0


@dataclass
class NimRecords:
    """The player's wins and losses against each opponent."""

    games: dict[str, WinsAndLosses] = field(default_factory=dict)  # the key is the opponent

    def load_results(self, opponent: str) -> WinsAndLosses:
        return self.games.get(opponent, WinsAndLosses())

    def enter_game(self, opponent: str, winner: int) -> None:
        """Count one finished game. It is a win if `winner` is 0, and a loss if `winner` is 1."""
        won, lost = self.load_results(opponent)
        self.games[opponent] = (
            WinsAndLosses(won + 1, lost) if winner == 0 else WinsAndLosses(won, lost + 1)
        )


def _parse_records(data: Data) -> NimRecords:
    games = data["games"].items()
    return NimRecords(
        {
            opponent: WinsAndLosses(read_integer(won), read_integer(lost))
            for opponent, (won, lost) in games
        }
    )


RECORDS = Document("nim-records", NimRecords, _parse_records, asdict)
