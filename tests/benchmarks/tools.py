"""What the benchmarks share."""

import json
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from solvers.rectangula.generator import generate
from solvers.rectangula.reasoning import Grade
from solvers.search import finish

ROOT = Path(__file__).parents[2]


def cpu_seconds(call, *arguments, repeats=1, **more):
    """The least CPU time of so many calls."""
    times = []
    for _ in range(repeats):
        began = time.process_time()
        call(*arguments, **more)
        times.append(time.process_time() - began)
    return min(times)


def row(name, text):
    print(f"  {name:<44} {text}", flush=True)


def boards(options):
    if options.boards:
        records = map(json.loads, options.boards.read_text("utf-8").splitlines())
        return [record["board"] if isinstance(record, dict) else record for record in records]
    rng = Random(1)
    return [
        finish(generate(side, side, grade, rng)).to_grid()
        for side in (10, 15, 20, 30)
        for grade in Grade
        for _ in range(8)
    ]


def in_new_process(code):
    """Run some code in a fresh Python, and return what it prints."""
    command = [sys.executable, "-c", code]
    return subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout.strip()
