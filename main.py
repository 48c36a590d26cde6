"""Oopy Arcade. `python main.py --help` lists the commands."""

import os
import sys

from game.shell.cli import main

if __name__ == "__main__":
    # The single-file app has no other Python, so it runs a student's function in a copy of itself.
    if getattr(sys, "frozen", False) and os.environ.get("OOPY_CHILD"):
        from game.own_modules import import_with_prefix

        import_with_prefix("game.watcher.child.main").main()
    else:
        sys.exit(main())
