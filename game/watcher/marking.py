"""Marking hand-ins: every part of both assignments, for one file or a whole class."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from game.engine.model.job import Job
from game.engine.model.words import sentence
from game.watcher.child.imports import LINTER
from game.watcher.model.course.parts import PARTS
from game.watcher.model.results import Result, Verdict
from game.watcher.model.source import Source
from game.watcher.model.verdicts import failure_in_words, proved_finding
from game.watcher.process.request import Request
from game.watcher.reading import read_source
from game.watcher.testing import tested, with_fixes
from solvers.pauses import allow_pause

MOST_FILES = 5_000
COURSE_FILES = ("hw10_rectangula_tester", "cmu_112_graphics")


class PartGrade(NamedTuple):
    verdict: Verdict
    line: int | None = None
    text: str = ""
    case: str = ""  # the smallest that fails


def hand_ins(paths: Sequence[Path]) -> list[Path]:
    """Raise ValueError if a path has none."""
    found: list[Path] = []
    for path in paths:
        if not path.exists():
            raise ValueError(f"there is no file or folder called {path}")
        inside = [path] if path.is_file() else list(_programs_under(path))
        if not inside:
            raise ValueError(f"{path} has no .py or .ipynb files")
        found += inside
    return list(dict.fromkeys(found))


def _programs_under(top: Path) -> Iterator[Path]:
    count = 0
    for folder, folders, names in os.walk(top):
        visible = sorted(name for name in folders if not name.startswith((".", "__")))
        folders[:] = [name for name in visible if not Path(folder, name, "pyvenv.cfg").exists()]
        for path in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
            is_the_courses = path.stem in COURSE_FILES or LINTER.fullmatch(path.stem)
            if path.suffix.lower() in (".py", ".ipynb") and not is_the_courses and path.is_file():
                if (count := count + 1) > MOST_FILES:
                    raise ValueError(f"{top} is past the limit of {MOST_FILES:,} files")
                yield path


def grades_of(path: Path) -> dict[str, PartGrade]:
    """Long work."""
    try:
        source = read_source(path.resolve())
        compile(source.parse(), source.name, "exec")
    except SyntaxError as error:
        text = f"The file is not Python: {error.msg}."
        return dict.fromkeys(PARTS, PartGrade(Verdict.WRONG, error.lineno, text))
    except ValueError as error:
        return dict.fromkeys(PARTS, PartGrade(Verdict.WRONG, None, sentence(str(error))))
    request = Request(source.path)
    results = with_fixes(request, source, tested(request, source, PARTS))
    return {part: _grade(part, result, source) for part, result in results.items()}


def _grade(part: str, result: Result, source: Source) -> PartGrade:
    if result.verdict is not Verdict.WRONG:
        is_right = result.verdict is Verdict.RIGHT
        return PartGrade(
            result.verdict, None, "Every test passes." if is_right else "It is not defined."
        )
    text, line = failure_in_words(result), result.line
    if finding := proved_finding(part, result, source):
        text, line = f"{text} {finding.title} {finding.sentences[0]}", finding.line
    if result.source and result.source != source:
        text += f" The line is in {result.source.name}."
    return PartGrade(Verdict.WRONG, line, text, result.call)


def mark_all(
    paths: Sequence[Path], on_marked: Callable[[Path, dict[str, PartGrade]], object]
) -> None:
    """Long work, with a hand-in on each core. They are reported in their own order."""
    waiting = [Job(partial(grades_of, path)) for path in paths]
    for done, (path, job) in enumerate(zip(paths, waiting, strict=True)):
        while not job.finished:
            unfinished = (each for each in waiting[done:] if not each.finished)
            for each in islice(unfinished, os.cpu_count() or 1):
                each.advance(lambda: False)
            allow_pause(done / len(paths))
        on_marked(path, job.result)
