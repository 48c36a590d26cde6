"""Which lines of a search's own function run between one step and the next."""

import re
from typing import Any, NamedTuple

from game.playback.model.search_playback import SearchPlayback
from game.playback.model.source import Listing


class SearchLines(NamedTuple):
    """The numbers of the lines of a backtracking function that matter."""

    base_case: int  # its first return
    loop: int
    place: int
    recurse: int
    undo: int
    success: int  # the return inside its loop
    failure: int  # the return after its loop

    @classmethod
    def of(cls, listing: Listing) -> "SearchLines":
        def lines_with(pattern: str) -> list[int]:
            body = enumerate(listing.lines[1:], listing.first_line + 1)
            return [number for number, line in body if re.search(pattern, line, re.IGNORECASE)]

        (name,) = listing.names
        base_case, success, failure = lines_with(r"^\s*return\b")
        patterns = r"^\s*for\b", r"place\(", rf"\b{name}\(", r"undo\("
        loop, place, recurse, undo = (lines_with(pattern)[0] for pattern in patterns)
        return cls(base_case, loop, place, recurse, undo, success, failure)


def lines_run(lines: SearchLines, playback: SearchPlayback[Any]) -> dict[int, str]:
    """The lines from the latest step to the coming one, in their order, with what each does."""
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
