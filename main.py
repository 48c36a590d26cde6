"""The script that starts Oopy Arcade. `python main.py --help` lists the commands."""

import os
import sys

from game.shell.cli import main

if __name__ == "__main__":
    # The single-file app has no separate Python, so it starts a copy of itself to run a student's
    # code. OOPY_CHILD is set in that copy.
    if getattr(sys, "frozen", False) and os.environ.get("OOPY_CHILD"):
        from game.own_modules import import_with_prefix

        import_with_prefix("game.watcher.child.main").main()
    else:
        sys.exit(main())
