"""Oopy Arcade. `python main.py --help` lists the commands."""

import sys

from game.shell.cli import main

if __name__ == "__main__":
    sys.exit(main())
