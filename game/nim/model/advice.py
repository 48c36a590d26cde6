"""Nim's hints. Each hint says how to count the sticks, what the count shows, and what to take.

A pile's *remainder* is its size modulo `max_take + 1`: if a move may take 1 or 2 sticks, a pile of
7 has the remainder 1. The *columns* belong to a table that shows each remainder in binary.
"""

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
from game.engine.model.words import count, join_words, spell_number
from game.nim.model.attempt import TAKE, NimAttempt, Opponent
from game.nim.model.pointing import describe_move, mark_group, mark_taken
from game.puzzle.model.attempt import Change
from game.puzzle.model.hint import Hint
from solvers.cells import column_name
from solvers.nim.rules import Piles, Rules, Take, apply_move

PLURALS = {2: "twos", 3: "threes", 4: "fours", 5: "fives", 6: "sixes"}


def make_hint(attempt: NimAttempt) -> Hint:
    """Return a hint that shows a winning move. If no move wins, the hint gives other advice."""
    piles, rules = attempt.piles, attempt.setup.rules
    winning = rules.find_winning_moves(piles)
    move = winning[0] if winning else None
    filled = [pile for pile in piles if pile]
    if len(filled) == 1:
        hint = _advise_one_pile(piles, rules, move)
    elif len(filled) == 2 and rules.max_take is None and not (rules.misere and min(filled) == 1):
        hint = _advise_two_piles(piles, rules, move)
    else:
        hint = _advise_in_binary(piles, rules, move)
    if move:
        return _offer_move(piles, move, hint)
    (reason,), undos = hint.reasons, _count_undos_to_win(attempt)
    if undos and attempt.setup.opponent is Opponent.PERFECT:
        advice = f"Perfect makes no mistakes. Undo {count(undos, 'turn')}, to where you could win."
        return hint._replace(reasons=(reason.and_then(advice),), offer="Undo", undos=undos)
    advice = "Take one stick, to keep the game long, and wait for a mistake."
    if attempt.setup.opponent is Opponent.PERFECT:
        advice = "Against Perfect, this was lost from the start. Under New, change who starts."
    hint = hint._replace(reasons=(reason.and_then(advice),))
    return _offer_move(piles, Take(piles.index(max(piles)), 1), hint)


def _build_hint(nudge: Page, reason: Page, technique: str = "") -> Hint:
    """Return a hint that shows `nudge` (a small clue) first, and then `reason` (the answer)."""
    return Hint(nudge, (reason,), technique=technique)


def _offer_move(piles: Piles, move: Take, hint: Hint) -> Hint:
    """Return a copy of `hint` that offers to make `move` for the player."""
    offer = describe_move(piles, move).replace("take", "Take")
    return hint._replace(offer=offer, change=Change(TAKE, (move,)))


def _count_undos_to_win(attempt: NimAttempt) -> int:
    """Return how many turns the player must undo to have a winning move, or 0 if none helps."""
    setup, line = attempt.setup, attempt.position
    for undos, length in enumerate(range(len(line) - 2, -1, -2), 1):
        if setup.rules.can_mover_win(setup.piles_after(line[:length])):
            return undos
    return 0


def _advise_one_pile(piles: Piles, rules: Rules, move: Take | None) -> Hint:
    """Return a hint for a single pile. `move` is a winning move, or None if every move loses."""
    sticks, pile, spare = max(piles), piles.index(max(piles)), 1 if rules.misere else 0
    last = (mark_group(pile, 0, 1, HELPER, "the last stick", "last"),) if rules.misere else ()
    if rules.max_take is None or sticks <= rules.max_take + spare:
        nudge = page("Look at how much you may take.", "Can you decide who gets the last stick?")
        if move is None:
            return _build_hint(nudge, page("You must take the last stick."))
        result = "They must take the last stick." if rules.misere else "That takes the last stick."
        return _build_hint(nudge, page(say("Take {}.", _mark_move(piles, move)), result))
    size = rules.max_take + 1
    name, firsts = PLURALS.get(size, f"{size}s"), range(spare, sticks - size + 1, size)
    groups = tuple(
        mark_group(pile, first, size, LOOK, name, spell_number(size)) for first in firsts
    )
    title = (
        say("Set {} aside, and count in {}.", *last, groups[0])
        if last
        else say("Count in {}.", groups[0])
    )
    rule = f"Whatever your opponent takes, you can take the rest of a {spell_number(size)}."
    nudge = Page(title, (rule, "How many sticks are left over?"), groups)
    background = (*last, *(each._replace(tone=HELPER) for each in groups))
    if move is None:
        why = f"So every move loses: they can finish each {spell_number(size)} that you begin."
        return _build_hint(nudge, Page("None is left over.", (why,), background), "Whole groups")
    over = mark_taken(piles, move, LOOK, spell_number(move.sticks).title())
    title = say(f"{{}} {'is' if move.sticks == 1 else 'are'} left over.", over)
    end = "they must take the last stick" if rules.misere else "the last stick is yours"
    plan = f"Leave whole {name}. Then finish each one that they begin, and {end}."
    return _build_hint(nudge, Page(title, (plan,), background), "Whole groups")


def _mark_move(piles: Piles, move: Take) -> Mark:
    """Return an outline around the sticks that `move` takes, with words such as "these two"."""
    words = "this one" if move.sticks == 1 else f"these {spell_number(move.sticks)}"
    return mark_taken(piles, move, LOOK, words)


def _advise_two_piles(piles: Piles, rules: Rules, move: Take | None) -> Hint:
    """Return a hint to make two piles equal. `move` is a winning move, or None if there is none."""
    both = tuple(mark_group(n, 0, size, LOOK, "two piles") for n, size in enumerate(piles) if size)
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
        return _build_hint(nudge, reason, "Equal piles")
    title = say("Take {}, and the piles are equal.", _mark_move(piles, move))
    reason = page(title, "Then copy each move on the other pile.", ending)
    return _build_hint(nudge, reason, "Equal piles")


def _mark_binary_groups(piles: Piles, rules: Rules) -> list[Mark]:
    """Return outlines that split each pile into powers of two: 7 sticks become 4, 2 and 1.

    Whole groups of `max_take + 1` sticks get no outline, because they do not change who wins.
    """
    marks = []
    for pile, remainder in enumerate(rules.compute_remainders(piles)):
        for power in (32, 16, 8, 4, 2, 1):
            if remainder & power:
                first = piles[pile] - remainder
                marks.append(mark_group(pile, first, power, HELPER, f"{power}s", str(power)))
                remainder -= power
    return marks


def make_binary_table(piles: Piles, remainders: Piles) -> tuple[Sentence, ...]:
    """Return a table that shows `remainders` in binary, with "odd" or "even" under each column.

    A remainder is the size of a pile, without its whole groups of `max_take + 1` sticks.
    """
    powers = [2**n for n in reversed(range(max(2, max(remainders).bit_length())))]
    rows: list[Sentence] = [("", *(f"{power}s" for power in powers))]
    for pile, remainder in enumerate(remainders):
        digits = (word("1", HELPER) if remainder & power else "0" for power in powers)
        rest = f" → {remainder}" if remainders != piles else ""
        rows.append((f"{column_name(pile)}: {piles[pile]}{rest}", *digits))
    is_odd = (sum(1 for remainder in remainders if remainder & power) % 2 for power in powers)
    return *rows, ("", *(word("odd", LOOK) if odd else "even" for odd in is_odd))


def _advise_in_binary(piles: Piles, rules: Rules, move: Take | None) -> Hint:
    """Return a hint that writes the piles in binary. `move` is a winning move, or None."""
    groups, remainders = tuple(_mark_binary_groups(piles, rules)), rules.compute_remainders(piles)
    ignore = ""
    if rules.max_take and remainders != piles:
        ignore = f"Ignore whole groups of {rules.max_take + 1}. "
    left = apply_move(piles, move) if move else piles
    if rules.misere and max(rules.compute_remainders(left)) <= 1:
        question = f"{ignore}Who would get the last one?"
        nudge = Page("Only single sticks are left, or nearly.", (question,), groups)
        if move is None:
            reason = Page("An odd number of singles is left.", ("So every move loses.",), groups)
            return _build_hint(nudge, reason)
        title = say("Take {}.", _mark_move(piles, move))
        result = f"{ignore}That leaves an odd number of singles, so the last is theirs."
        return _build_hint(nudge, page(title, result))
    highlighted = tuple(each._replace(tone=LOOK) for each in groups)
    question = f"{ignore}Is there an even number of each size?"
    sizes = [f"{2**n}s" for n in reversed(range(max(3, max(remainders).bit_length())))]
    nudge = Page(f"Split each pile into {join_words(sizes)}.", (question,), highlighted)
    table = make_binary_table(piles, remainders)
    if move is None:
        title = say("Every column is even, so {}.", word("every move loses", TROUBLE))
        return _build_hint(nudge, Page(title, (ignore,), groups, table), "Even columns")
    others = tuple(each for each in groups if each.area[0] != move.pile)
    these = _mark_move(piles, move)
    title = say("Take {}, to make every column even.", these)
    now = Page(title, (f"{ignore}These are the columns now.",), others, table)
    row = f"{column_name(move.pile)} goes down to {left[move.pile]}."
    then = _make_table_page("Then all are even.", row, left, rules, these)
    pages = now, then, *_explain_even_columns(left, rules, these)
    return Hint(nudge, pages, technique="Even columns")


def _explain_even_columns(even: Piles, rules: Rules, move: Mark) -> list[Page]:
    """Return pages of text that explain why an even number of 1s in each binary column wins.

    The pages show one reply by the opponent, the answer to that reply, and how the play ends.
    """
    reply = Take(even.index(max(even)), 1)
    odd = apply_move(even, reply)
    answer = rules.find_winning_moves(odd)[0]
    again = apply_move(odd, answer)
    theirs = mark_taken(even, reply, SUPPOSED)
    example = say("It changes only one row. Suppose that they {}:", theirs)
    rule = "Use a pile that has a 1 in the leftmost odd column."
    pages = [_make_table_page("Any reply makes a column odd.", example, odd, rules, move)]
    ending = "So only you can leave no sticks at all, which is even too. The last one is yours."
    if rules.misere:
        ending = "When your move would leave only 1s, leave an odd number. The last is then theirs."
    if not rules.misere or max(rules.compute_remainders(again)) > 1:
        how = say(f"{rule} Here, {{}}:", mark_taken(odd, answer, HELPER))
        pages.append(
            _make_table_page("You can make them even again.", how, again, rules, move, theirs)
        )
    return [*pages, Page("Make the columns even each turn.", (ending,), (move,))]


def _make_table_page(title: str, line: Text, piles: Piles, rules: Rules, *marks: Mark) -> Page:
    """Return one page of a hint, with a line of text and a table of `piles` in binary."""
    return Page(title, (line,), marks, make_binary_table(piles, rules.compute_remainders(piles)))
