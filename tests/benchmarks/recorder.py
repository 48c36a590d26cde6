"""The recorder of `oopy watch`, beside PySnooper."""

import io
import tempfile
from pathlib import Path

import pysnooper

from game.watcher.child.tracer import Tracer
from game.watcher.model.source import Source
from tests.benchmarks.tools import cpu_seconds, row
from tests.game.watcher import classics

EASIER_SUDOKU = classics.SUDOKU.replace("53..7....", "534678912")
PROGRAMS = {
    "Fibonacci": (classics.FIB, "fib(18)"),
    "Merge sort": (classics.MERGE_SORT, "merge_sort([n * 37 % 301 for n in range(300)])"),
    "Hanoi": (classics.HANOI.replace("print(", "("), "hanoi(11, 'A', 'C', 'B')"),
    "Search tree": (classics.SEARCH_TREE, "[height(root) for _ in range(300)]"),
    "Sudoku": (EASIER_SUDOKU, "solve([row[:] for row in PUZZLE])"),
    "Parser": (classics.PARSER, "Parser(' + '.join(['2 * ( 3 + 4 )'] * 60) * 1).sum()"),
}


def record(source, call, names):
    tracer = Tracer({source.path: source}.get, 10**6, 10**7, uses_weak_references=False)
    tracer.start()
    eval(call, names)
    tracer.finish()
    assert not tracer.recording.cut_short
    return len(tracer.recording)


def snoop(call, names):
    with pysnooper.snoop(io.StringIO(), depth=100, color=False):
        eval(call, names)


def run(options):
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, (text, call)) in enumerate(PROGRAMS.items()):
            (path := Path(folder, f"program{number}.py")).write_text(text)
            source, names = Source(str(path), text), {"__name__": path.stem}
            exec(compile(text, path, "exec"), names)
            ours = cpu_seconds(record, source, call, names, repeats=5)
            theirs = cpu_seconds(snoop, call, names, repeats=5)
            each = ours / record(source, call, names) * 1e6
            row(name, f"{each:.1f} µs a moment, {theirs / ours:.1f} times as fast as PySnooper")
