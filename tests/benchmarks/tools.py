"""What the benchmarks share."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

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


def boards(path):
    records = map(json.loads, path.read_text("utf-8").splitlines())
    return [record["board"] if isinstance(record, dict) else record for record in records]


def in_new_process(code):
    """Run some code in a fresh Python, and return what it prints."""
    command = [sys.executable, "-c", code]
    usual = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # a player's Python keeps its bytecode
    return subprocess.run(
        command, cwd=ROOT, env=usual, capture_output=True, text=True, check=True
    ).stdout.strip()
