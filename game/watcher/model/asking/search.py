"""Narrows a wrong answer down to one call: it is wrong, although every call that it made is right.

Each question is about a call that splits the rest in half, as nearly as their tree allows.
"""

from collections import defaultdict
from enum import Enum, auto
from functools import cache, partial
from typing import NamedTuple

from game.watcher.model.analysis import Analysis
from game.watcher.model.asking.expectations import find_answered_calls
from game.watcher.model.asking.summary import CallSummary
from game.watcher.model.outline import Children
from game.watcher.model.own_tests import OwnTests
from game.watcher.model.recording import Call
from solvers.pauses import allow_pause

DEEPEST_ENDLESS = 24  # calls of a recursion that runs away. The rest show nothing new
LARGEST_SHARE = 2 / 3  # of the calls, that an answer may leave if its question is simpler


class Judgement(Enum):
    RIGHT = auto()
    WRONG = auto()
    NOT_SURE = auto()
    NOT_ALLOWED = auto()  # it should never have been called so, which is its caller's fault


CLEARING = Judgement.RIGHT, Judgement.NOT_ALLOWED


class Suspicion(NamedTuple):
    """Where the search is, after the answers so far."""

    wrong: Call | None  # the smallest call that is known to be wrong. None is the top level
    suspects: dict[Call, Call | None]  # the calls under it that are not cleared, with their parents
    asked: Call | None  # None once nothing is left to ask

    @property
    def left(self) -> int:
        """How many calls may still be the one."""
        return len(self.suspects) + (1 if self.wrong else 0)


class BugSearch:
    """Making one, and each change of it, is long work."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, outline, run = analysis, analysis.outline, analysis.run
        self.summary = cache(partial(CallSummary, outline))
        error = run.error
        self._has_run_away = bool(error and (error.overrun or error.name == "RecursionError"))
        self.children = self._find_children()
        by_tests = find_answered_calls(analysis.source, run).items()
        self.by_tests = {
            self.summary(call).key: Judgement.RIGHT if is_right else Judgement.WRONG
            for call, is_right in by_tests
        }
        self.answers: list[tuple[Call, Judgement]] = []
        self.update()

    def _find_children(self) -> Children:
        """The tree of calls, without tests, thin wrappers, or generators that never start."""
        analysis, children = self.analysis, defaultdict[Call | None, list[Call]](list)
        tests = OwnTests(analysis.source)
        nearest: dict[Call | None, Call | None] = {}
        endless: dict[Call | None, int] = {}
        for call in analysis.run.recording.calls_watched():
            parent = nearest.get(analysis.run.recording.parent(call))
            is_a_test = tests.is_a_test(call.function)
            is_idle = call.function.is_a_generator and not analysis.outline.line_moments(call)
            is_left_out = is_a_test or is_idle or analysis.outline.only_passes_on(call)
            nearest[call] = parent if is_left_out else call
            if self._has_run_away and self.summary(call).never_ends:
                endless[call] = endless.get(parent, 0) + 1
            if nearest[call] is call and endless.get(call, 0) <= DEEPEST_ENDLESS:
                children[parent].append(call)
            allow_pause()
        return children

    def answer(self, judgement: Judgement) -> None:
        assert self.standing.asked
        self.answers.append((self.standing.asked, judgement))
        self.update()

    def go_back(self) -> None:
        self.answers.pop()
        self.update()

    def judgement_of(self, call: Call) -> Judgement | None:
        """The student's, or else that of a test."""
        return self._known.get(self.summary(call).key)

    def can_be_asked(self, call: Call) -> bool:
        """A lambda is a part of the line that has it. A call may also outlast the recording."""
        is_unrecorded = self.summary(call).never_ends and not self._has_run_away
        return not (is_unrecorded or call.function.name == "<lambda>" or self.judgement_of(call))

    def update(self) -> None:
        """Work out the standing from the answers."""
        self._known = self.by_tests | {self.summary(c).key: given for c, given in self.answers}
        tops, is_one_call = self.children[None], bool(self.analysis.run.title)
        wrong, above = tops[0] if len(tops) == 1 and is_one_call else None, set[object]()
        while True:
            above |= {self.summary(wrong).key} if wrong else set()
            suspects = self._find_suspects(wrong, above)
            sizes = dict.fromkeys([wrong, *suspects], 0)
            for call, parent in reversed(suspects.items()):
                sizes[call] += 1 if self.can_be_asked(call) else 0
                sizes[parent] += sizes[call]
            known_wrong = [c for c in suspects if self.judgement_of(c) is Judgement.WRONG]
            if not known_wrong:
                break
            wrong = min(reversed(known_wrong), key=lambda call: sizes[call])
        asked = self._choose([c for c in suspects if self.can_be_asked(c)], sizes)
        self.standing = Suspicion(wrong, suspects, asked)

    def _find_suspects(self, wrong: Call | None, above: set[object]) -> dict[Call, Call | None]:
        """Of calls that are the same question, only the first is taken. Parents come first."""
        suspects, seen = {}, set(above)
        waiting = [(call, wrong) for call in reversed(self.children[wrong])]
        while waiting:
            allow_pause()
            call, parent = waiting.pop()
            if (key := self.summary(call).key) not in seen:
                seen.add(key)
                if self.judgement_of(call) not in CLEARING:
                    suspects[call] = parent
                    waiting += ((child, call) for child in reversed(self.children[call]))
        return suspects

    def _choose(self, calls: list[Call], sizes: dict[Call | None, int]) -> Call | None:
        """The simplest of those that halve about as well as any."""
        total = len(calls) + 1
        left = {call: max(sizes[call], total - sizes[call]) for call in calls}
        best = min(left.values(), default=0)
        # More than the next power of two would cost one more question.
        most = max(best, min(1 << (best - 1).bit_length(), total * LARGEST_SHARE))
        cannot_halve = best > total * LARGEST_SHARE
        cleared = set().union(*(self._lines_of(c) for c, j in self.answers if j is Judgement.RIGHT))

        def effort(call: Call) -> tuple[bool, int, int]:
            """Calls whose lines have all worked are likely right, so the largest goes first."""
            allow_pause()
            if (is_likely_right := self._lines_of(call) <= cleared) or cannot_halve:
                return is_likely_right, -sizes[call], -call.began
            return False, len("".join(self.summary(call).question)), left[call]

        return min(
            (call for call in calls if left[call] <= most or cannot_halve), key=effort, default=None
        )

    def _lines_of(self, call: Call) -> set[tuple[object, int]]:
        lines = self.analysis.run.recording.lines
        return {
            (call.function, lines[moment]) for moment in self.analysis.outline.line_moments(call)
        }

    def find_repeated_call(self) -> Call | None:
        """At the end: a call of the wrong one's that is the same as one which is waiting for it."""
        if (wrong := self.standing.wrong) is None:
            return None
        keys = {self.summary(c).key for c in self.children[wrong] if self.summary(c).never_ends}
        waiting = [wrong, *self.analysis.run.recording.ancestors(wrong)] if keys else []
        return next((call for call in waiting if self.summary(call).key in keys), None)

    def blamed_calls(self) -> list[Call]:
        """At the end: the wrong call, and those under it that nobody could judge."""
        wrong = self.standing.wrong
        if wrong is None:
            recorded, first = self.analysis.run.recording.calls, self.analysis.run.recording.first
            wrong = next(
                (call for call in recorded if call.began >= first and call.parent is None), None
            )
            wrong = wrong if wrong and wrong not in self.children[None] else None
        calls = [wrong, self.find_repeated_call(), *self.standing.suspects]
        return [call for call in dict.fromkeys(calls) if call]
