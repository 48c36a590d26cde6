"""Finds the call that has the bug: its result is wrong, but every call that it made is right.

Each question is about a call that splits the remaining calls in half, as evenly as possible.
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

DEEPEST_ENDLESS = 24  # keep only this many levels of an endless recursion. Deeper ones are similar
# A question is good if, after either answer, at most this fraction of the calls may have the bug.
LARGEST_SHARE = 2 / 3


class Judgement(Enum):
    """An answer to the question of whether one call is right."""

    RIGHT = auto()
    WRONG = auto()
    NOT_SURE = auto()
    NOT_ALLOWED = auto()  # the call should never have been made, so the caller has the bug


# A call with one of these answers cannot contain the bug.
CLEARING = Judgement.RIGHT, Judgement.NOT_ALLOWED


class Suspicion(NamedTuple):
    """The state of a bug search: the calls that may still have the bug, and the next question."""

    wrong: Call | None  # the smallest call that is known to be wrong, or None if none is known
    # Each call below `wrong` that may have the bug, with that call's parent.
    suspects: dict[Call, Call | None]
    asked: Call | None  # the call to ask about next, or None if no question is left

    @property
    def calls_left(self) -> int:
        """The number of calls that may still have the bug."""
        return len(self.suspects) + (1 if self.wrong else 0)


class BugSearch:
    """The questions and answers that lead to the call with the bug.

    Creating or updating a search is slow, so do that in the background.
    """

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, outline, run = analysis, analysis.outline, analysis.run
        self.summary = cache(partial(CallSummary, outline))
        error = run.error
        self._is_endless = bool(error and (error.overrun or error.name == "RecursionError"))
        self.children = self._find_children()
        answered = find_answered_calls(analysis.source, run).items()
        self._test_answers = {
            self.summary(call).key: Judgement.RIGHT if is_right else Judgement.WRONG
            for call, is_right in answered
        }
        self.answers: list[tuple[Call, Judgement]] = []
        self.update()

    def _find_children(self) -> Children:
        """Return the call tree without tests, decorators' wrappers, and unstarted generators."""
        analysis, children = self.analysis, defaultdict[Call | None, list[Call]](list)
        tests = OwnTests(analysis.source)
        nearest: dict[Call | None, Call | None] = {}
        endless: dict[Call | None, int] = {}
        for call in analysis.run.recording.list_watched_calls():
            parent = nearest.get(analysis.run.recording.parent(call))
            is_a_test = tests.is_a_test(call.function)
            is_idle = call.function.is_a_generator and not analysis.outline.line_moments(call)
            is_left_out = is_a_test or is_idle or analysis.outline.is_only_forwarding(call)
            nearest[call] = parent if is_left_out else call
            if self._is_endless and self.summary(call).is_unfinished:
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
        """Return the student's answer about `call`. If there is none, a test may give one."""
        return self._known.get(self.summary(call).key)

    def _can_be_asked(self, call: Call) -> bool:
        """Return whether the student can be asked about `call`.

        Skip a call that already has an answer, a call that ends after the recording stops, and a
        lambda, which counts as a part of its line.
        """
        is_unrecorded = self.summary(call).is_unfinished and not self._is_endless
        return not (is_unrecorded or call.function.name == "<lambda>" or self.judgement_of(call))

    def update(self) -> None:
        """Use the answers so far to find the calls that may have the bug, and the next question."""
        self._known = self._test_answers | {self.summary(c).key: given for c, given in self.answers}
        top_calls, is_one_call = self.children[None], bool(self.analysis.run.title)
        wrong = top_calls[0] if len(top_calls) == 1 and is_one_call else None
        keys_above: set[object] = set()
        while True:
            keys_above |= {self.summary(wrong).key} if wrong else set()
            suspects = self._find_suspects(wrong, keys_above)
            sizes = dict.fromkeys([wrong, *suspects], 0)
            for call, parent in reversed(suspects.items()):
                sizes[call] += 1 if self._can_be_asked(call) else 0
                sizes[parent] += sizes[call]
            known_wrong = [c for c in suspects if self.judgement_of(c) is Judgement.WRONG]
            if not known_wrong:
                break
            wrong = min(reversed(known_wrong), key=lambda call: sizes[call])
        asked = self._choose_question([c for c in suspects if self._can_be_asked(c)], sizes)
        self.standing = Suspicion(wrong, suspects, asked)

    def _find_suspects(
        self, wrong: Call | None, keys_above: set[object]
    ) -> dict[Call, Call | None]:
        """Return the calls below `wrong` that may have the bug, each with its parent.

        Parents come before their children. If several calls would give the same question, only the
        first call is kept.
        """
        suspects, seen = {}, set(keys_above)
        pending = [(call, wrong) for call in reversed(self.children[wrong])]
        while pending:
            allow_pause()
            call, parent = pending.pop()
            if (key := self.summary(call).key) not in seen:
                seen.add(key)
                if self.judgement_of(call) not in CLEARING:
                    suspects[call] = parent
                    pending += ((child, call) for child in reversed(self.children[call]))
        return suspects

    def _choose_question(self, calls: list[Call], sizes: dict[Call | None, int]) -> Call | None:
        """Return the call with the simplest question, among those that split `calls` evenly."""
        total = len(calls) + 1
        left = {call: max(sizes[call], total - sizes[call]) for call in calls}
        best = min(left.values(), default=0)
        # Allow an uneven split if it needs no extra question. For example, 5 calls and 8 calls both
        # need 3 more questions, so the limit is the next power of two.
        limit = max(best, min(1 << (best - 1).bit_length(), total * LARGEST_SHARE))
        cannot_halve = best > total * LARGEST_SHARE
        right_calls = (call for call, answer in self.answers if answer is Judgement.RIGHT)
        right_lines = set().union(*map(self._find_lines_run, right_calls))

        def rank(call: Call) -> tuple[bool, int, int]:
            """Return a sort key that puts the best call to ask about first.

            A call is probably right if all its lines have already worked in other calls. Such calls
            come last, and the largest of them is asked about first.
            """
            allow_pause()
            if (is_likely_right := self._find_lines_run(call) <= right_lines) or cannot_halve:
                return is_likely_right, -sizes[call], -call.began
            return False, len("".join(self.summary(call).question)), left[call]

        return min(
            (call for call in calls if left[call] <= limit or cannot_halve), key=rank, default=None
        )

    def _find_lines_run(self, call: Call) -> set[tuple[object, int]]:
        lines = self.analysis.run.recording.lines
        return {
            (call.function, lines[moment]) for moment in self.analysis.outline.line_moments(call)
        }

    def find_repeated_call(self) -> Call | None:
        """Find the cause of an endless recursion, after the last question.

        Return the unfinished call that the wrong call makes again with the same values, or None.
        """
        if (wrong := self.standing.wrong) is None:
            return None
        keys = {self.summary(c).key for c in self.children[wrong] if self.summary(c).is_unfinished}
        pending = [wrong, *self.analysis.run.recording.ancestors(wrong)] if keys else []
        return next((call for call in pending if self.summary(call).key in keys), None)

    def find_blamed_calls(self) -> list[Call]:
        """Return the calls to show as the cause of the bug, after the last question.

        These are the wrong call, any call that it repeats, and the others that may have the bug.
        """
        wrong = self.standing.wrong
        if wrong is None:
            recorded, first = self.analysis.run.recording.calls, self.analysis.run.recording.first
            wrong = next(
                (call for call in recorded if call.began >= first and call.parent is None), None
            )
            wrong = wrong if wrong and wrong not in self.children[None] else None
        calls = [wrong, self.find_repeated_call(), *self.standing.suspects]
        return [call for call in dict.fromkeys(calls) if call]
