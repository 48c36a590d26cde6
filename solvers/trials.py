"""Calls a student's solver safely, with a time limit. Each puzzle's `tester.py` uses this."""

import ctypes
import re
import threading
from collections.abc import Callable
from typing import Any

from solvers.time_limit import SECONDS, TICK, TimeLimit

PATIENCE_SECONDS = SECONDS


def answer_of(solver: Callable[..., Any], arguments: tuple[Any, ...], where: str) -> Any:
    """Call the solver in a thread, and return its answer.

    If the solver raises an error or takes too long, raise an AssertionError whose message begins
    with the text `where`.
    """
    answers: list[Any] = []
    errors: list[BaseException] = []

    def call() -> None:
        try:
            answers.append(solver(*arguments))
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=call, daemon=True)
    thread.start()
    limit, overrun = TimeLimit(PATIENCE_SECONDS), None
    while thread.is_alive() and not overrun:
        thread.join(TICK)
        overrun = limit.tick()
    if thread.is_alive() and overrun:
        # Raise SystemExit in the thread. If the solver catches that, it runs until Python exits.
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
        )
        raise AssertionError(
            f"{where}, the solver had not returned after {overrun.describe(limit.seconds)}. "
            "A plain backtracker needs far less, so look for a loop that never ends"
        )
    if errors and isinstance(errors[0], SystemExit):
        raise AssertionError(f"{where}, the solver called sys.exit, but it must return its answer")
    if errors:
        raise AssertionError(f"{where}, the solver raised {format_value(errors[0])}") from errors[0]
    return answers[0]


def strip_addresses(text: str) -> str:
    """Remove memory addresses: `<Node object at 0x7f3a>` becomes `<Node object>`."""
    return re.sub(r" at 0x[0-9a-fA-F]+(?=>)", "", text)


def format_value(value: object, most: int = 300) -> str:
    """Return a short, printable `repr` of a student's value, even if its `__repr__` raises."""
    try:
        text = strip_addresses(repr(value))
    except Exception:
        return f"<a {type(value).__name__} whose __repr__ fails>"
    text = "".join(letter if letter.isprintable() else " " for letter in text[: most + 1])
    return text if len(text) <= most else text[: most - 1] + "…"
