"""Nim's hints: how to count the sticks, what the count shows, and the move."""

from game.engine.model.marks import (
    HELPER,
    LOOK,
    SUPPOSED,
    TROUBLE,
    Mark,
    Page,
    Sentence,
    Text,
    page,
    say,
    word,
)
from game.engine.model.words import count, in_words, listing
from game.nim.model.attempt import TAKE, NimAttempt, Opponent
from game.nim.model.pointing import group, move_name, taken
from game.puzzle.model.attempt import Change
from game.puzzle.model.hint import Hint
from solvers.cells import column_name
from solvers.nim.rules import Piles, Rules, Take, after

PLURALS = {2: "twos", 3: "threes", 4: "fours", 5: "fives", 6: "sixes"}


def advise(attempt: NimAttempt) -> Hint:
    piles, rules = attempt.piles, attempt.setup.rules
    winning = rules.winning_moves(piles)
    move = winning[0] if winning else None
    filled = [pile for pile in piles if pile]
    if len(filled) == 1:
        hint = _one_pile(piles, rules, move)
    elif len(filled) == 2 and rules.max_take is None and not (rules.misere and min(filled) == 1):
        hint = _two_piles(piles, rules, move)
    else:
        hint = _in_binary(piles, rules, move)
    if move:
        return _taking(piles, move, hint)
    (reason,), undos = hint.reasons, _undos_to_a_win(attempt)
    if undos and attempt.setup.opponent is Opponent.PERFECT:
        advice = f"Perfect never slips. Undo {count(undos, 'turn')}, to where you could still win."
        return hint._replace(reasons=(reason.and_then(advice),), offer="Undo", undos=undos)
    advice = "Take one stick, to keep the game long, and watch for a slip."
    if attempt.setup.opponent is Opponent.PERFECT:
        advice = (
            "Perfect never slips, and this was lost from the start. Under New, change who starts."
        )
    hint = hint._replace(reasons=(reason.and_then(advice),))
    return _taking(piles, Take(piles.index(max(piles)), 1), hint)


def _hint(nudge: Page, reason: Page, technique: str = "") -> Hint:
    return Hint(nudge, (reason,), technique=technique)


def _taking(piles: Piles, move: Take, hint: Hint) -> Hint:
    return hint._replace(offer="T" + move_name(piles, move)[1:], change=Change(TAKE, (move,)))


def _undos_to_a_win(attempt: NimAttempt) -> int:
    """How many of the player's turns ago there was a winning move; 0 if there never was."""
    setup, line = attempt.setup, attempt.position
    for undos, length in enumerate(range(len(line) - 2, -1, -2), 1):
        if setup.rules.mover_wins(setup.piles_after(line[:length])):
            return undos
    return 0


def _one_pile(piles: Piles, rules: Rules, move: Take | None) -> Hint:
    sticks, pile, spare = max(piles), piles.index(max(piles)), 1 if rules.misere else 0
    last = (group(pile, 0, 1, HELPER, "the last stick", "last"),) if rules.misere else ()
    if rules.max_take is None or sticks <= rules.max_take + spare:
        nudge = page("Look at how much you may take.", "Can you decide who gets the last stick?")
        if move is None:
            return _hint(nudge, page("You must take the last stick."))
        result = "They are left the last stick." if rules.misere else "That takes the last stick."
        return _hint(nudge, page(say("Take {}.", taken(piles, move, LOOK, _these(move))), result))
    size = rules.max_take + 1
    name, firsts = PLURALS.get(size, f"{size}s"), range(spare, sticks - size + 1, size)
    groups = tuple(group(pile, first, size, LOOK, name, in_words(size)) for first in firsts)
    title = (
        say("Set {} aside, and count in {}.", *last, groups[0])
        if last
        else say("Count in {}.", groups[0])
    )
    rule = f"Whatever your opponent takes, you can take the rest of a {in_words(size)}."
    nudge = Page(title, (rule, "How many sticks are left over?"), groups)
    quiet = (*last, *(each._replace(tone=HELPER) for each in groups))
    if move is None:
        why = f"So every move loses: they can finish each {in_words(size)} that you begin."
        return _hint(nudge, Page("None is left over.", (why,), quiet), "Whole groups")
    over = taken(piles, move, LOOK, in_words(move.sticks).title())
    title = say(f"{{}} {'is' if move.sticks == 1 else 'are'} left over.", over)
    end = "they are left the last stick" if rules.misere else "the last stick is yours"
    plan = f"Leave whole {name}. Then finish each one that they begin, and {end}."
    return _hint(nudge, Page(title, (plan,), quiet), "Whole groups")


def _these(move: Take) -> str:
    return "this one" if move.sticks == 1 else f"these {in_words(move.sticks)}"


def _two_piles(piles: Piles, rules: Rules, move: Take | None) -> Hint:
    both = tuple(group(n, 0, size, LOOK, "two piles") for n, size in enumerate(piles) if size)
    nudge = Page(
        say("Compare the {}.", both[0]), ("If they were equal, could you copy every move?",), both
    )
    ending = (
        "Once a pile is down to one stick or none, leave just one in all."
        if rules.misere
        else "You always have a reply, so the last stick is yours."
    )
    if move is None:
        reason = page(
            "The piles are equal.", "So every move loses: they can copy it on the other pile."
        )
        return _hint(nudge, reason, "Equal piles")
    title = say("Take {}, and the piles are equal.", taken(piles, move, LOOK, _these(move)))
    return _hint(
        nudge, page(title, "Then copy each move on the other pile.", ending), "Equal piles"
    )


def _binary_groups(piles: Piles, rules: Rules) -> list[Mark]:
    """Each pile as 8s, 4s, 2s and 1s. Whole rounds of the largest take count for nothing."""
    marks = []
    for pile, (size, worth) in enumerate(zip(piles, rules.remainders(piles), strict=True)):
        for power in (32, 16, 8, 4, 2, 1):
            if worth & power:
                marks.append(group(pile, size - worth, power, HELPER, f"{power}s", str(power)))
                worth -= power
    return marks


def binary_table(piles: Piles, worths: Piles) -> tuple[Sentence, ...]:
    powers = [2**n for n in reversed(range(max(2, max(worths).bit_length())))]
    rows: list[Sentence] = [("", *(f"{power}s" for power in powers))]
    for pile, worth in enumerate(worths):
        digits = (word("1", HELPER) if worth & power else "0" for power in powers)
        rest = f" → {worth}" if worths != piles else ""
        rows.append((f"{column_name(pile)}: {piles[pile]}{rest}", *digits))
    is_odd = (sum(1 for worth in worths if worth & power) % 2 for power in powers)
    return *rows, ("", *(word("odd", LOOK) if odd else "even" for odd in is_odd))


def _in_binary(piles: Piles, rules: Rules, move: Take | None) -> Hint:
    groups, worths = tuple(_binary_groups(piles, rules)), rules.remainders(piles)
    ignore = (
        f"Ignore whole groups of {rules.max_take + 1}. "
        if rules.max_take and worths != piles
        else ""
    )
    if rules.misere and max(rules.remainders(after(piles, move) if move else piles)) <= 1:
        nudge = Page(
            "It is down to single sticks, or nearly.",
            (f"{ignore}Who would get the last one?",),
            groups,
        )
        if move is None:
            return _hint(
                nudge, Page("An odd number of singles is left.", ("So every move loses.",), groups)
            )
        title = say("Take {}.", taken(piles, move, LOOK, _these(move)))
        result = f"{ignore}That leaves an odd number of singles, so the last is theirs."
        return _hint(nudge, page(title, result))
    lit = tuple(each._replace(tone=LOOK) for each in groups)
    question = f"{ignore}Is there an even number of each size?"
    sizes = [f"{2**n}s" for n in reversed(range(max(3, max(worths).bit_length())))]
    nudge = Page(f"Split each pile into {listing(sizes)}.", (question,), lit)
    if move is None:
        title = say("Every column is even, so {}.", word("every move loses", TROUBLE))
        return _hint(
            nudge, Page(title, (ignore,), groups, binary_table(piles, worths)), "Even columns"
        )
    others = tuple(each for each in groups if each.area[0] != move.pile)
    these, left = taken(piles, move, LOOK, _these(move)), after(piles, move)
    title = say("Take {}, to make every column even.", these)
    now = Page(title, (f"{ignore}These are the columns now.",), others, binary_table(piles, worths))
    row = f"{column_name(move.pile)} goes down to {left[move.pile]}."
    then = _with_columns("Then all are even.", row, left, rules, these)
    pages = now, then, *_why_even_wins(left, rules, these)
    return Hint(nudge, pages, technique="Even columns")


def _why_even_wins(even: Piles, rules: Rules, move: Mark) -> list[Page]:
    """Show one reply to even columns, the answer to it, and how the game will end."""
    reply = Take(even.index(max(even)), 1)
    odd = after(even, reply)
    answer = rules.winning_moves(odd)[0]
    again = after(odd, answer)
    theirs = taken(even, reply, SUPPOSED, move_name(even, reply))
    example = say("It changes only one row. Say that they {}:", theirs)
    rule = "Use a pile that has a 1 in the leftmost odd column."
    pages = [_with_columns("Any reply makes a column odd.", example, odd, rules, move)]
    ending = "So only you can leave no sticks at all, which is even too. The last one is yours."
    if rules.misere:
        ending = "When your move would leave only 1s, leave an odd number. The last is then theirs."
    if not rules.misere or max(rules.remainders(again)) > 1:
        how = say(f"{rule} Here, {{}}:", taken(odd, answer, HELPER, move_name(odd, answer)))
        pages.append(_with_columns("You can always even them.", how, again, rules, move, theirs))
    return [*pages, Page("Even the columns each turn.", (ending,), (move,))]


def _with_columns(title: str, line: Text, piles: Piles, rules: Rules, *marks: Mark) -> Page:
    return Page(title, (line,), marks, binary_table(piles, rules.remainders(piles)))
