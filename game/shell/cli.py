"""The `oopy` command."""

import io
import os
import sys
from collections.abc import Sequence

from game.shell.arguments import parse

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may lack a character of a message
    try:
        options = parse(sys.argv[1:] if arguments is None else arguments)
        if options.command in ("solve", "explain", "generate", "convert"):
            from game.rectangula.commands import run
        else:
            from game.shell.windows import run
        status = run(options)
        sys.stdout.flush()
    except ValueError as error:
        print("oopy:", " ".join(str(error).split()), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        print(f"oopy: {error.strerror}", file=sys.stderr)
        return BAD_INPUT
    return status
