"""Testing a program, and looking for the edit that mends it. Each is a process of its own."""

from collections.abc import Sequence

from game.watcher.model.results import Result, Verdict
from game.watcher.model.source import Source
from game.watcher.process.child_process import in_a_process
from game.watcher.process.request import Request

EXPERIMENT_SECONDS = 6.0


def tested(
    request: Request, source: Source, names: Sequence[str], typed: Sequence[str] = ()
) -> dict[str, Result]:
    """If one test ends the process, the rest get a new one."""
    results: dict[str, Result] = {}
    while left := [name for name in names if name not in results]:
        told = in_a_process("test", request, source.text, left, list(typed))
        results |= {name: told[name] for name in left if name in told}
        fault, running_test = told.get("stopped", "it ends Python itself"), told.get("testing")
        if running_test is None:
            failure = Result(Verdict.WRONG, "", f"while the file loads, {fault}", 1)
            results |= dict.fromkeys(left, failure)
        elif running_test:
            node = source.top_names.get(running_test)
            failure = Result(Verdict.WRONG, told.get("case", ""), fault, node.lineno if node else 1)
            results.setdefault(running_test, failure)
    return {name: results[name] for name in names}


def with_fixes(
    request: Request, source: Source, results: dict[str, Result], typed: Sequence[str] = ()
) -> dict[str, Result]:
    wrong = {name: r for name, r in results.items() if r.verdict is Verdict.WRONG}
    if not wrong:
        return results
    # The bug may be in a file that this one imports.
    source = next(iter(wrong.values())).source or source
    names = [name for name, result in wrong.items() if (result.source or source) == source]
    arguments = source.text, names, list(typed), EXPERIMENT_SECONDS
    told = in_a_process(
        "experiment", request._replace(file=source.path), *arguments, silent_seconds=5
    )
    return {name: result._replace(fix=told.get(name)) for name, result in results.items()}
