"""The knight's hints. Each hint gives a reason that the player can use again later."""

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
    at_cell,
    page,
    say,
    word,
)
from game.engine.model.words import count, spell_number
from game.knight.model.attempt import BACK, JUMP, KnightAttempt, Path, count_onward_from
from game.knight.model.dead_ends import (
    carry_on,
    explain_why_not_last,
    find_failing_paths,
    find_longest_good_start,
    find_simple_cause,
)
from game.knight.model.pointing import mark_cross, mark_dots, mark_jump, mark_square
from game.playback.model.problem import has_the_fewest
from game.puzzle.model.attempt import Change
from game.puzzle.model.hint import Hint
from solvers.cells import Cell
from solvers.knight.existence import explain_no_tour
from solvers.knight.plain import JUMPS
from solvers.knight.rules import TourSpec

MAX_SEARCH_STEPS = 150_000  # after this many search steps, the hint says that it does not know
MAX_JUMPS_DRAWN = 64  # a "go back" hint draws dead ends only if at most this many squares are left
ALL_FAIL = "No path from here visits every square."
UNSURE = "The search found neither a tour nor proof that there is none. Solve keeps looking."
MAX_PATHS_DRAWN = 4  # if more paths fail after one wrong jump, a hint draws only one example


def make_hint(attempt: KnightAttempt) -> Hint:
    """Return a hint for an unfinished attempt.

    Any tour that the search finds is stored in `attempt.known_tour`, for later hints to reuse.
    """
    spec, path, known = attempt.spec, attempt.path, attempt.known_tour
    if reason := explain_no_tour(spec, path[0]):
        return Hint(page(say("No tour starts {}.", mark_cross(path[0], "here")), reason))
    if cause := find_simple_cause(spec, path):
        return _advise_going_back(attempt, cause)
    tour = known if known[: len(path)] == path else carry_on(spec, path, MAX_SEARCH_STEPS)
    if tour is None:
        return Hint(page("Cannot tell yet.", UNSURE))
    if not tour:
        return _advise_going_back(attempt, (ALL_FAIL,))
    counts = attempt.count_onward_jumps()
    if not spec.is_shaped and counts[tour[len(path)]] > min(counts.values()):
        # The hints teach "go to the square with the fewest jumps left", so prefer such a tour.
        fewest = min(counts, key=counts.__getitem__)
        tour = carry_on(spec, (*path, fewest), MAX_SEARCH_STEPS // 100) or tour
    attempt.known_tour, goal = tour, tour[len(path)]
    hint = (
        _advise_given_number(spec, path, goal)
        or _advise_now_or_never(spec, path, goal)
        or _advise_choice(attempt, goal)
    )
    return hint._replace(offer="Jump there", change=Change(JUMP, (goal,)))


def _advise_given_number(spec: TourSpec, path: Path, goal: Cell) -> Hint | None:
    """Return a hint that points to `goal`, if the board already shows the next move's number.

    Otherwise return None.
    """
    number = len(path) + 1
    if all(given.number != number for given in spec.givens):
        return None
    nudge = page("Look at the given numbers.", f"Your next move is number {number}.")
    reason = page(say(f"Move {number} is given: it must land on {{}}.", mark_square(goal, LOOK)))
    return Hint(nudge, (reason,))


def _advise_now_or_never(spec: TourSpec, path: Path, goal: Cell) -> Hint | None:
    """Return a hint to jump to `goal` now, because only one free square is a jump from `goal`.

    Return None if that reason does not apply.
    """
    onward = set(spec.jumps(goal)) - set(path)
    if len(onward) != 1 or len(count_onward_from(spec, path)) == 1:
        return None
    (other,) = onward
    proof = explain_why_not_last(spec, path, goal, other)
    if spec.givens and not proof:
        return None  # A board with numbered squares has one tour, so a hint needs a proof.
    is_corner = len(list(spec.jumps(goal))) == 2
    this = mark_square(goal, LOOK, "this corner" if is_corner else "this square")
    nudge = page(say("Look at {}.", this), "How many ways in and out are left?")
    lost = tuple(
        mark_jump(goal, at, TROUBLE, "Any other") for at in spec.jumps(goal) if at in path[:-1]
    )
    ways = mark_jump(path[-1], goal, LOOK, "this one"), mark_jump(goal, other, HELPER, "that one")
    left = say("They are {} and {}.", *ways)
    if lost:
        left += say(" {} would land on a visited square.", lost[0])
    title = "A corner has only two jumps." if is_corner else "It has only two jumps left."
    after = "If you skip it, it has no way out: it could only come last."
    advice = "A tour has just one last square, so it is safer to go now. A tour is known this way."
    reason = Page(title, (left, after, proof or advice), (this, *lost))
    return Hint(nudge, (reason,), technique="Corners first" if is_corner else "Now or never")


def _advise_only_jump(spec: TourSpec, path: Path, goal: Cell) -> Hint:
    """Return a hint which shows that the jump to `goal` is the only legal jump."""
    here = path[-1]
    nudge = page(
        say("Look around {}.", mark_square(here, LOOK, "the knight")), "Which jumps are left?"
    )
    others = [at for at in spec.jumps(here) if at != goal]
    problems = {
        "land on a visited square" if at in path else "break a given number" for at in others
    }
    name = "These" if others[1:] else "This one"
    arrows = tuple(mark_jump(here, at, TROUBLE, name) for at in others)
    why = say(f"{{}} would {' or '.join(sorted(problems))}.", arrows[0]) if arrows else ""
    off = "The rest would leave the board" + (", or land in a hole." if spec.holes else ".")
    if len(others) + 1 == len(JUMPS):
        off = ""
    reason = page(say("Only {} is open.", mark_jump(here, goal, LOOK)), why, off)
    return Hint(nudge, (reason._replace(unspoken=arrows),))


def _advise_choice(attempt: KnightAttempt, goal: Cell) -> Hint:
    """Return a hint that compares the legal jumps, and says why to choose the jump to `goal`."""
    counts = attempt.count_onward_jumps()
    if len(counts) == 1:
        return _advise_only_jump(attempt.spec, attempt.path, goal)
    options = tuple(mark_square(at, LOOK, "these squares") for at in counts)
    if attempt.spec.givens:
        nudge = Page(say("Try each of {}.", options[0]), ("Which lead to a dead end?",), options)
        return Hint(nudge, tuple(_explain_other_jumps(attempt, goal)))
    question = "How many onward jumps does each have? Visit squares with few while you can."
    nudge = Page(say("Compare {}.", options[0]), (question,), options)
    exits = [at for at in attempt.spec.jumps(goal) if at not in attempt.path]
    arrows = tuple(mark_jump(goal, at, LOOK, "these") for at in exits)
    legend = say("Each {} is an onward jump, like {}.", word("dot", HELPER), *arrows[:1])
    this = mark_square(goal, LOOK, "This square")
    why = "Squares with more can usually wait. A tour is known this way."
    title = this, has_the_fewest(counts.values(), "onward jumps")
    if counts[goal] > min(counts.values()):
        title = this, f" has {count(counts[goal], 'onward jump')}."
        why = "Another has fewer, but fewest is not always best. A tour is known this way."
    elif list(counts.values()).count(counts[goal]) > 1:
        why = "So counting cannot choose between them. A tour is known this way."
    reason = Page(title, (legend, why), (*arrows, *mark_dots(counts, goal)))
    return Hint(nudge, (reason,), technique="Fewest jumps")


def _explain_other_jumps(attempt: KnightAttempt, goal: Cell) -> list[Page]:
    """Return pages of a hint that show why each legal jump fails, except the jump to `goal`.

    This is only for a puzzle that starts with numbered squares, which has exactly one tour.
    """
    spec, path = attempt.spec, attempt.path
    others = [at for at in attempt.count_onward_jumps() if at != goal]
    details = []
    for at in others:
        what_if = say("What if it made {}?", mark_jump(path[-1], at, SUPPOSED))
        details += _make_failure_pages(spec, (*path, at), what_if)
    left = say("That leaves {}.", mark_jump(path[-1], goal, LOOK, "one jump"))
    if len(details) == 1:
        return [details[0].and_then(left)]
    title = f"{spell_number(len(others)).title()} jumps fail." if others[1:] else "One jump fails."
    marks = tuple(mark_cross(at) for at in others)
    return [Page(title, (left, "The next pages show why."), marks), *details]


def _advise_going_back(attempt: KnightAttempt, cause: Sentence) -> Hint:
    """Return a hint which says that the path cannot become a tour, and how far to go back."""
    kept, tour = find_longest_good_start(
        attempt.spec, attempt.path, attempt.known_tour, MAX_SEARCH_STEPS // 10
    )
    if not tour:
        return Hint(page("No tour is known from this start.", cause))
    attempt.known_tour, back = tour, attempt.path[kept - 1]
    where = Page("", (cause,)).marks
    look = say("Look at {}.", where[0]._replace(words="this square")) if where else ""
    how_far = (
        f"Go back {count(len(attempt.path) - kept, 'move')}, to {{}}. A tour is known from there."
    )
    reason = page("It cannot be finished.", cause, say(how_far, mark_square(back, LOOK)))
    ways = []
    if not where and attempt.spec.squares - len(attempt.path) <= MAX_JUMPS_DRAWN:
        ways = _make_failure_pages(attempt.spec, attempt.path, "What if it went on?")
    nudge = page("This tour cannot be finished.", look)
    return Hint(nudge, (reason, *ways), "Go back", Change(BACK, (back,)))


def _make_failure_pages(spec: TourSpec, path: Path, title: Text) -> list[Page]:
    """Return pages of a hint that each show one way to continue `path`, and where it fails."""
    ways = list(islice(find_failing_paths(spec, path), MAX_PATHS_DRAWN + 1))
    how = "It could go on {way}, which is way {number} of {ways}. They all fail."
    if len(ways) == 1:
        how = ("To keep to the given numbers, it" if spec.givens else "It") + " must go on {way}."
    elif len(ways) > MAX_PATHS_DRAWN:
        ways = ways[:1]
        how = "A search tried many paths from here, and all fail: {way} is one example."
    pages = []
    for number, (way, cause) in enumerate(ways, 1):
        jumps = tuple(
            mark_jump(*ends, SUPPOSED, "this way") for ends in pairwise(way[len(path) - 1 :])
        )
        words = how.format(way="{}", number=number, ways=len(ways))
        onward = say(words, jumps[0]) if jumps else ()
        if spec.givens and len(ways) > 1:
            onward += (" Jumps that would miss a given number are left out.",)
        shown = page(title, onward, cause)
        pages.append(_add_move_numbers(shown._replace(unspoken=jumps), spec, way))
    return pages


def _add_move_numbers(shown: Page, spec: TourSpec, way: Path) -> Page:
    """Return the hint page `shown`, with move numbers on the squares of the imagined jumps."""
    landings = {mark.area[:2] for mark in shown.marks if mark.tone == SUPPOSED}
    landings -= {mark.area[:2] for mark in shown.marks if mark.kind is Kind.CROSS}
    landings -= {given.square for given in spec.givens}
    numbers = (
        at_cell(Kind.LARGE_COUNT, at, SUPPOSED, label=str(number))
        for number, at in enumerate(way, 1)
        if at in landings
    )
    return shown._replace(unspoken=(*shown.unspoken, *numbers))
