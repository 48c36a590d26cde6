"""What the knight's tour saves: games in progress, stars, finished boards, and one setting."""

from dataclasses import asdict, dataclass, field

from game.engine.storage.document import Document
from game.engine.storage.fields import Data, read_flag, read_integer, read_texts
from game.engine.storage.settings import Setting
from game.knight.model.attempt import KnightAttempt
from game.puzzle.slots import AttemptFormat
from game.puzzle.stars import stars_document
from solvers.knight.rules import Jump, TourSpec

# If True, each possible next square shows one dot for each free square that it leads to.
ONWARD_COUNTS = Setting("onward_counts", False, read_flag)


def _parse_puzzle(data: Data) -> KnightAttempt:
    spec = TourSpec.from_arguments(
        data["rows"], data["cols"], data["closed"], data.get("holes", ())
    )
    givens = [
        Jump(*spec.check_start(square), read_integer(n, 1)) for *square, n in data.get("givens", ())
    ]
    spec = spec._replace(givens=tuple(givens))
    return KnightAttempt(spec, spec.check_start(data["start"]))


def _dump_puzzle(attempt: KnightAttempt) -> Data:
    rows, cols, closed, holes, givens = attempt.spec
    shape = {"holes": sorted(holes), "givens": givens} if attempt.spec.is_shaped else {}
    return {"rows": rows, "cols": cols, "closed": closed, "start": attempt.start, **shape}


TOURS = AttemptFormat("knight", _parse_puzzle, _dump_puzzle)
STARS = stars_document("knight")


@dataclass
class TourRecords:
    """The boards on which the player has finished a tour."""

    tours: list[str] = field(default_factory=list)  # each board's name, from `name_board`

    def enter_tour(self, board: str) -> None:
        if board not in self.tours:
            self.tours.append(board)


RECORDS = Document(
    "knight-records",
    TourRecords,
    lambda data: TourRecords(list(read_texts(data["tours"]))),
    asdict,
)
