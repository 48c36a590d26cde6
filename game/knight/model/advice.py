"""The knight's hints. Each gives a reason that a person can use again."""

from itertools import islice, pairwise

from game.engine.model.marks import (
    HELPER,
    LOOK,
    SUPPOSED,
    TROUBLE,
    Kind,
    Page,
    Sentence,
    Text,
    page,
    say,
    word,
)
from game.engine.model.words import count, in_words
from game.knight.model.attempt import BACK, JUMP, KnightAttempt, Path, onward_counts
from game.knight.model.dead_ends import (
    carry_on,
    failing_ways,
    last_good,
    simple_cause,
    why_not_last,
)
from game.knight.model.pointing import crossed, jump, move_number, pips, square
from game.playback.model.problem import has_the_fewest
from game.puzzle.model.attempt import Change
from game.puzzle.model.hint import Hint
from solvers.cells import Cell
from solvers.knight.existence import why_no_tour
from solvers.knight.plain import JUMPS
from solvers.knight.rules import TourSpec

STEPS_TO_TELL = 150_000
MOST_JUMPS_DRAWN = 64  # of a way that fails
ALL_FAIL = "No way to go on visits every square."
UNSURE = "The search found neither a tour nor proof that there is none. Solve keeps looking."
MOST_WAYS = 4  # that are drawn for one wrong jump


def advise(attempt: KnightAttempt, steps: int = STEPS_TO_TELL) -> Hint:
    """For an unfinished path. The tour that it finds is kept, for the hints after it."""
    spec, path, known = attempt.spec, attempt.path, attempt.known_tour
    if reason := why_no_tour(spec, path[0]):
        return Hint(page(say("No tour starts {}.", crossed(path[0], "here")), reason))
    if cause := simple_cause(spec, path):
        return _lost(attempt, cause, steps)
    tour = known if known[: len(path)] == path else carry_on(spec, path, steps)
    if tour is None:
        return Hint(page("Cannot tell yet.", UNSURE))
    if not tour:
        return _lost(attempt, (ALL_FAIL,), steps)
    counts = attempt.onward()
    if not spec.is_shaped and counts[tour[len(path)]] > min(counts.values()):
        cramped = min(counts, key=counts.__getitem__)  # the rule of thumb goes first, if it works
        tour = carry_on(spec, (*path, cramped), steps // 100) or tour
    attempt.known_tour, goal = tour, tour[len(path)]
    hint = _given(spec, path, goal) or _now_or_never(spec, path, goal) or _choice(attempt, goal)
    return hint._replace(offer="Jump there", change=Change(JUMP, (goal,)))


def _given(spec: TourSpec, path: Path, goal: Cell) -> Hint | None:
    number = len(path) + 1
    if all(given.number != number for given in spec.givens):
        return None
    nudge = page("Look at the given numbers.", f"Your next move is number {number}.")
    reason = page(say(f"Move {number} is given: it must land on {{}}.", square(goal, LOOK)))
    return Hint(nudge, (reason,))


def _now_or_never(spec: TourSpec, path: Path, goal: Cell) -> Hint | None:
    """The square has just two links left, and the knight stands on one of them."""
    onward = set(spec.jumps(goal)) - set(path)
    if len(onward) != 1 or len(onward_counts(spec, path)) == 1:
        return None
    (other,) = onward
    proof = why_not_last(spec, path, goal, other)
    if spec.givens and not proof:
        return None  # a puzzle has one tour, so there is a better reason than a rule of thumb
    is_corner = len(list(spec.jumps(goal))) == 2
    this = square(goal, LOOK, "this corner" if is_corner else "this square")
    nudge = page(say("Look at {}.", this), "How many ways in and out has it left?")
    lost = tuple(jump(goal, at, TROUBLE, "Any other") for at in spec.jumps(goal) if at in path[:-1])
    ways = jump(path[-1], goal, LOOK, "this one"), jump(goal, other, HELPER, "that one")
    left = say("They are {} and {}.", *ways)
    if lost:
        left += say(" {} would land on a visited square.", lost[0])
    title = "A corner has only two jumps." if is_corner else "It has only two jumps left."
    after = "Pass it by, and it has no way out: it could only come last."
    advice = "A tour has just one last square, so it is safer to go now. A tour is known this way."
    reason = Page(title, (left, after, proof or advice), (this, *lost))
    return Hint(nudge, (reason,), technique="Corners first" if is_corner else "Now or never")


def _only_jump(spec: TourSpec, path: Path, goal: Cell) -> Hint:
    here = path[-1]
    nudge = page(say("Look round {}.", square(here, LOOK, "the knight")), "Which jumps are left?")
    others = [at for at in spec.jumps(here) if at != goal]
    harms = {"land on a visited square" if at in path else "break a given number" for at in others}
    name = "These" if others[1:] else "This one"
    arrows = tuple(jump(here, at, TROUBLE, name) for at in others)
    why = say(f"{{}} would {' or '.join(sorted(harms))}.", arrows[0]) if arrows else ""
    off = "The rest would leave the board" + (", or land in a hole." if spec.holes else ".")
    if len(others) + 1 == len(JUMPS):
        off = ""
    reason = page(say("Only {} is open.", jump(here, goal, LOOK)), why, off)
    return Hint(nudge, (reason._replace(unspoken=arrows),))


def _choice(attempt: KnightAttempt, goal: Cell) -> Hint:
    counts = attempt.onward()
    if len(counts) == 1:
        return _only_jump(attempt.spec, attempt.path, goal)
    options = tuple(square(at, LOOK, "these squares") for at in counts)
    if attempt.spec.givens:
        nudge = Page(say("Try each of {}.", options[0]), ("Which would spoil the rest?",), options)
        return Hint(nudge, tuple(_ruled_out(attempt, goal)))
    question = "From each, how many jumps would be left? Visit cramped squares while you can."
    nudge = Page(say("Compare {}.", options[0]), (question,), options)
    exits = [at for at in attempt.spec.jumps(goal) if at not in attempt.path]
    arrows = tuple(jump(goal, at, LOOK, "these") for at in exits)
    legend = say("Each {} is a jump that would be left, like {}.", word("dot", HELPER), *arrows[:1])
    this = square(goal, LOOK, "This square")
    why = "That is a rule of thumb: roomy squares can wait. A tour is known this way."
    title = this, has_the_fewest(counts.values(), "onward jumps")
    if counts[goal] > min(counts.values()):
        title = this, f" has {count(counts[goal], 'onward jump')}."
        why = "Another has fewer, but that is only a rule of thumb. A tour is known this way."
    elif list(counts.values()).count(counts[goal]) > 1:
        why = "So counting cannot choose between them. A tour is known this way."
    reason = Page(title, (legend, why), (*arrows, *pips(counts, goal)))
    return Hint(nudge, (reason,), technique="Fewest jumps")


def _ruled_out(attempt: KnightAttempt, goal: Cell) -> list[Page]:
    """A puzzle has one tour, so each other jump has something against it."""
    spec, path = attempt.spec, attempt.path
    others = [at for at in attempt.onward() if at != goal]
    details = []
    for at in others:
        what_if = say("What if it made {}?", jump(path[-1], at, SUPPOSED))
        details += failing_pages(spec, (*path, at), what_if)
    left = say("That leaves {}.", jump(path[-1], goal, LOOK, "one jump"))
    if len(details) == 1:
        return [details[0].and_then(left)]
    title = f"{in_words(len(others)).title()} jumps fail." if others[1:] else "One jump fails."
    marks = tuple(crossed(at) for at in others)
    return [Page(title, (left, "The next pages show why."), marks), *details]


def _lost(attempt: KnightAttempt, cause: Sentence, steps: int) -> Hint:
    kept, tour = last_good(attempt.spec, attempt.path, attempt.known_tour, steps // 10)
    if not tour:
        return Hint(page("No tour is known from this start.", cause))
    attempt.known_tour, back = tour, attempt.path[kept - 1]
    where = Page("", (cause,)).marks
    look = say("Look at {}.", where[0]._replace(words="this square")) if where else ""
    how_far = (
        f"Go back {count(len(attempt.path) - kept, 'move')}, to {{}}. A tour is known from there."
    )
    reason = page("It cannot be finished.", cause, say(how_far, square(back, LOOK)))
    ways = []
    if not where and attempt.spec.squares - len(attempt.path) <= MOST_JUMPS_DRAWN:
        ways = failing_pages(attempt.spec, attempt.path, "What if it went on?")
    nudge = page("This tour cannot be finished.", look)
    return Hint(nudge, (reason, *ways), "Go back", Change(BACK, (back,)))


def failing_pages(spec: TourSpec, path: Path, title: Text) -> list[Page]:
    """Draw the ways to go on from a path that cannot be finished, each to its dead end."""
    ways = list(islice(failing_ways(spec, path), MOST_WAYS + 1))
    how = "It could go on {way}, which is way {number} of {ways}. They all fail."
    if len(ways) == 1:
        how = ("To keep to the given numbers, it" if spec.givens else "It") + " must go on {way}."
    elif len(ways) > MOST_WAYS:
        ways = ways[:1]
        how = "A search tried every way on, and all fail. Of so many, {way} is one example."
    pages = []
    for number, (way, cause) in enumerate(ways, 1):
        jumps = tuple(jump(*ends, SUPPOSED, "this way") for ends in pairwise(way[len(path) - 1 :]))
        words = how.format(way="{}", number=number, ways=len(ways))
        onward = say(words, jumps[0]) if jumps else ()
        if spec.givens and len(ways) > 1:
            onward += (" Jumps that would miss a given number are left out.",)
        shown = page(title, onward, cause)
        pages.append(_numbered(shown._replace(unspoken=jumps), spec, way))
    return pages


def _numbered(shown: Page, spec: TourSpec, way: Path) -> Page:
    """Give its move number to each empty square that a supposed jump lands on."""
    landings = {mark.area[:2] for mark in shown.marks if mark.tone == SUPPOSED}
    landings -= {mark.area[:2] for mark in shown.marks if mark.kind is Kind.CROSS}
    landings -= {given.square for given in spec.givens}
    numbers = (move_number(at, number) for number, at in enumerate(way, 1) if at in landings)
    return shown._replace(unspoken=(*shown.unspoken, *numbers))
