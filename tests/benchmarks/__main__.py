"""Measures speed and memory: python -m tests.benchmarks [PART ...] [--boards FILE]"""

import argparse
import os
import platform
import tempfile
from importlib import import_module
from pathlib import Path

PARTS = ("rectangula", "searches", "teaching", "recorder", "frames", "app", "saves", "memory")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument(
        "--boards", type=Path, help='JSON lines: a board, or {"board": ...}, on each'
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", OOPY_HOME=home)
        for part in options.parts or PARTS:
            print(f"\n{part}")
            import_module(f"tests.benchmarks.{part}").run(options)


if __name__ == "__main__":
    main()
