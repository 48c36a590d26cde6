"""The recorder of `oopy watch` beside PySnooper, and how soon its window shows a film."""

import inspect
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pysnooper

from game.watcher.child.tracer import Tracer
from game.watcher.model.source import Source
from tests.benchmarks.tools import cpu_seconds, in_new_process, row
from tests.game.watcher import classics

EASIER_SUDOKU = classics.SUDOKU.replace("53..7....", "534678912")
WATCH = """
import os, time
from game.engine.ui.main_loop import MainLoop
from game.shell.cli import main
usual, times = MainLoop.frame, []
def frame(loop, seconds):
    usual(loop, seconds)
    scene = loop.app.scenes.top
    if not times and len(scene.stage.recording):
        times.append(time.time())
    if not scene.jobs:
        print(times[0], time.time(), flush=True)
        os._exit(0)
MainLoop.frame = frame
main(["watch", {path!r}])
"""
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


def snoop_on_each_function(text, path):
    """The program's names, with the decorator that is PySnooper's quickest way to follow them."""
    names = load(text, path)
    owners = [each for each in names.values() if isinstance(each, type)]
    snoop = pysnooper.snoop(lambda line: None, color=False)
    names |= {name: snoop(each) for name, each in names.items() if inspect.isfunction(each)}
    for owner in owners:
        snoop(owner)
    return names


def load(text, path):
    exec(compile(text, path, "exec"), names := {"__name__": path.stem})
    return names


def time_the_first_moment(path):
    """Wall-clock seconds for plain Python, until the film begins, and until it is whole."""
    began = time.time()
    subprocess.run([sys.executable, path], check=True)
    plain, began = time.time() - began, time.time()
    first, whole = map(float, in_new_process(WATCH.format(path=str(path))).split())
    return plain, first - began, whole - began


def run(options):
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, (text, call)) in enumerate(PROGRAMS.items()):
            (path := Path(folder, f"program{number}.py")).write_text(text)
            source, names = Source(str(path), text), load(text, path)
            ours = cpu_seconds(record, source, call, names, repeats=5)
            theirs = cpu_seconds(eval, call, snoop_on_each_function(text, path), repeats=5)
            each = ours / record(source, call, names) * 1e6
            row(name, f"{each:.1f} µs a moment, {theirs / ours:.1f} times as fast as PySnooper")
        (path := Path(folder, "sudoku.py")).write_text(classics.SUDOKU + "solve(PUZZLE)")
        plain, first, whole = map(
            statistics.median, zip(*map(time_the_first_moment, [path] * 5), strict=True)
        )
        row("A Sudoku", f"plain {plain:.2f} s, first moment {first:.2f} s, whole {whole:.1f} s")
