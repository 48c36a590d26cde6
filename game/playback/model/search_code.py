"""Finds which lines of a search function run between one step and the next."""

import re
from typing import Any, NamedTuple

from game.playback.model.search_playback import SearchPlayback
from game.playback.model.source import Listing


class SearchLines(NamedTuple):
    """The line numbers of the important lines in a backtracking function."""

    base_case: int  # the first return
    loop: int
    place: int
    recurse: int
    undo: int
    success: int  # the return inside the loop
    failure: int  # the return after the loop

    @classmethod
    def of(cls, listing: Listing) -> "SearchLines":
        """Find the important lines in the source code of a search function."""

        def find_lines(pattern: str) -> list[int]:
            body = enumerate(listing.lines[1:], listing.first_line + 1)
            return [number for number, line in body if re.search(pattern, line, re.IGNORECASE)]

        (name,) = listing.names
        base_case, success, failure = find_lines(r"^\s*return\b")
        patterns = r"^\s*for\b", r"place\(", rf"\b{name}\(", r"undo\("
        loop, place, recurse, undo = (find_lines(pattern)[0] for pattern in patterns)
        return cls(base_case, loop, place, recurse, undo, success, failure)


def find_lines_run(lines: SearchLines, playback: SearchPlayback[Any]) -> dict[int, str]:
    """Return the lines of code that run between the last step and the next step.

    The result maps each line number to a short text, such as {12: "made a move"}.
    """
    problem, last, coming = playback.problem, playback.moment.last, playback.coming
    depth, run = len(playback.moment.standing), {}
    if last and last.placing:
        run[lines.place], run[lines.recurse] = "made a move", f"down to depth {depth:,}"
    elif last:
        run[lines.undo] = "took a move back"
    back = f"back to depth {depth - 1:,}" if depth else "the search ends"
    if coming and coming.placing:
        return run | {lines.loop: "next"}
    if not (coming or playback.at_end):
        return run
    if last and not last.placing:
        return run | {lines.success if problem.worked(last) else lines.failure: back}
    if problem.undoes_good_moves:
        return run | {lines.base_case: back}
    if coming or playback.recording.answer is None:
        return run | {lines.failure: back}
    run[lines.base_case] = "found the answer"
    return run | ({lines.success: "in every waiting call"} if depth else {})
