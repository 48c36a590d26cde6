"""What the knight's tour keeps: its shelf, the boards that have been toured, and its settings."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum

from game.engine.storage.document import Data, Document
from game.engine.storage.fields import flag, texts
from game.engine.storage.settings import Setting
from game.engine.storage.slots import AttemptFormat
from game.knight.model.game import KnightGame
from solvers.knight.tours import Quest


class Mode(StrEnum):
    WATCH = "Watch"
    PLAY = "Play"
    RACE = "Race"


MODE = Setting("knight_mode", Mode.WATCH, Mode)
ONWARD_COUNTS = Setting("onward_counts", False, flag)


def _parse_puzzle(data: Data) -> KnightGame:
    return KnightGame(Quest.checked(data["rows"], data["cols"], data["closed"]), data["start"])


TOURS = AttemptFormat(
    "knight", _parse_puzzle, lambda game: {**game.quest._asdict(), "start": game.start}
)


@dataclass
class Records:
    tours: list[str] = field(default_factory=list)  # as `board_name` gives them

    def enter_tour(self, board: str) -> None:
        if board not in self.tours:
            self.tours.append(board)


RECORDS = Document(
    "knight-records",
    Records,
    lambda data: Records(list(texts(data["tours"]))),
    asdict,
    migrations=[lambda shared: {"tours": shared["tours"]}],
    formerly="records",
)
