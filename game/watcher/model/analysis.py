"""Everything that is known about one watched program."""

from dataclasses import dataclass, field
from enum import Enum, auto

from game.engine.model.words import Remark, count
from game.watcher.model.board.search import GridSearch, find_grid_search
from game.watcher.model.finding import Finding
from game.watcher.model.outline import Outline
from game.watcher.model.results import Verdict
from game.watcher.model.run import RESULT, ProgramRun
from game.watcher.model.source import Source


class AnalysisProgress(Enum):
    """How much of an analysis is ready. The window shows the run before all of it is ready."""

    RECORDING = auto()  # only the start of the run has been recorded so far
    TESTING = auto()
    DONE = auto()


@dataclass
class Analysis:
    """A program's source and recorded run, with whether it is right and which bugs were found."""

    source: Source
    run: ProgramRun
    outline: Outline
    search: GridSearch | None  # the program's backtracking search on a board, if it has one
    progress: AnalysisProgress = AnalysisProgress.DONE
    verdict: Verdict = Verdict.UNJUDGED
    remark: Remark = field(default_factory=lambda: Remark(""))  # the text for `verdict`
    findings: list[Finding] = field(default_factory=list)
    crash: str = ""  # the traceback, if the watcher's own code failed

    @classmethod
    def of(
        cls, source: Source, run: ProgramRun, progress: AnalysisProgress = AnalysisProgress.DONE
    ) -> "Analysis":
        outline = Outline(run.recording)
        search = find_grid_search(run.recording, run.puzzle, outline.wrappers)
        return cls(source, run, outline, search, progress)

    @property
    def is_recorded(self) -> bool:
        return self.progress is not AnalysisProgress.RECORDING

    def write_result(self, max_length: int) -> str:
        """Return the result of the call that the user asked to watch, as text. "" means none."""
        values, top_calls = self.run.last_variables, self.outline.children.get(None, [])
        gives_none = top_calls and not self.outline.has_a_result(top_calls[-1])
        if RESULT not in values or (values[RESULT] is None and gives_none):
            return ""
        return self.run.last_values.memory(0).format_in_full(values[RESULT], max_length)

    @property
    def caveat(self) -> str:
        """A warning that the recording stops early, or "" if the recording is complete."""
        recording, calls = self.run.recording, len(self.outline.parents)
        return (
            f"The recording stops after {count(calls, 'call')}."
            if recording.cut_short and calls
            else ""
        )
