"""How one recorded run ended."""

from dataclasses import dataclass, field
from typing import TypeAlias

from game.watcher.model.recording import Ending, Error, ProgramRecording
from solvers.knight.rules import TourSpec
from solvers.rectangula.board import Board
from solvers.time_limit import Overrun

KnownPuzzle: TypeAlias = Board | TourSpec | None  # None: a call whose rules we do not know


@dataclass
class ProgramRun:
    title: str = ""
    recording: ProgramRecording = field(default_factory=ProgramRecording)
    ending: Ending = Ending.STOPPED
    result: str | None = None  # the repr of what CALL returned
    error: Error | None = None  # if it was stopped: why, and where
    overrun: Overrun | None = None  # the limit that stopped it
    load_error: Error | None = None  # the file failed, but had defined what CALL needs
    puzzle: KnownPuzzle = None
    fault: str = ""  # the rule of the puzzle that its answer breaks
    typed: list[str] = field(default_factory=list)  # the lines that it read
    failure: str = ""  # why it could not even be called
