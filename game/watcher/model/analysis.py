"""All that is known of one watched program."""

from dataclasses import dataclass, field
from enum import Enum, auto

from game.engine.model.words import Remark, count
from game.watcher.model.board.search import GridSearch, grid_search
from game.watcher.model.finding import Finding
from game.watcher.model.outline import Outline
from game.watcher.model.results import Verdict
from game.watcher.model.run import RESULT, ProgramRun
from game.watcher.model.source import Source


class AnalysisProgress(Enum):
    """The window plays a film before all is known of it."""

    RECORDING = auto()  # only the start of the run is here
    TESTING = auto()
    DONE = auto()


@dataclass
class Analysis:
    source: Source
    run: ProgramRun
    outline: Outline
    search: GridSearch | None
    progress: AnalysisProgress = AnalysisProgress.DONE
    verdict: Verdict = Verdict.UNJUDGED
    remark: Remark = field(default_factory=lambda: Remark(""))  # on the verdict
    findings: list[Finding] = field(default_factory=list)
    crash: str = ""  # the traceback, if our own code failed

    @classmethod
    def of(
        cls, source: Source, run: ProgramRun, progress: AnalysisProgress = AnalysisProgress.DONE
    ) -> "Analysis":
        outline = Outline(run.recording)
        search = grid_search(run.recording, run.puzzle, outline.wrappers)
        return cls(source, run, outline, search, progress)

    @property
    def is_recorded(self) -> bool:
        return self.progress is not AnalysisProgress.RECORDING

    def write_result(self, most: int) -> str:
        """What CALL returned, with no address in it. It is empty if no result is to be expected."""
        values, tops = self.run.last_variables, self.outline.children.get(None, [])
        gives_none = tops and not self.outline.has_a_result(tops[-1])
        if RESULT not in values or (values[RESULT] is None and gives_none):
            return ""
        return self.run.last_values.memory(0).full_text(values[RESULT], most)

    @property
    def caveat(self) -> str:
        recording, calls = self.run.recording, len(self.outline.parents)
        return (
            f"The recording stops after {count(calls, 'call')}."
            if recording.cut_short and calls
            else ""
        )
