"""Hints for Nim: a move, and the rule behind it."""

from typing import NamedTuple

from game.engine.model.words import Remark, sentence
from game.nim.model.problem import move_name
from solvers.nim.rules import Piles, Rules, Take, after


class NimAdvice(NamedTuple):
    remark: Remark
    move: Take
    table: Piles = ()  # the numbers to set out in binary digits, one for each pile


def advise(piles: Piles, rules: Rules) -> NimAdvice:
    winning = rules.winning_moves(piles)
    move = winning[0] if winning else Take(piles.index(max(piles)), 1)
    left = after(piles, move)
    if winning:
        title = sentence(f"{move_name(piles, move)}, and leave {left[move.pile]}")
    else:
        title = "Every move loses."
    stall = "" if winning else sentence(f" So {move_name(piles, move)}, and hope for a slip")
    if len([pile for pile in piles if pile]) == 1:
        return NimAdvice(Remark(title, _one_pile(rules, bool(winning)) + stall), move)
    rule = _several_piles(rules, left if winning else piles, bool(winning))
    return NimAdvice(Remark(title, rule + stall), move, rules.remainders(piles))


def _one_pile(rules: Rules, winning: bool) -> str:
    if rules.max_take is None:
        return (
            "Whoever is left the last stick has to take it."
            if rules.misere
            else "The last stick wins."
        )
    size = rules.max_take + 1
    target = f"one more than a multiple of {size}" if rules.misere else f"a multiple of {size}"
    if not winning:
        return f"The pile is {target}: whatever you take, they can make the round add up to {size}."
    end = "they are left the last stick" if rules.misere else "you take the last stick"
    return f"Leave {target}. Whatever they take, make the round add up to {size}, until {end}."


def _several_piles(rules: Rules, goal: Piles, winning: bool) -> str:
    worth = "pile" if rules.max_take is None else f"pile's remainder by {rules.max_take + 1}"
    if rules.misere and max(rules.remainders(goal)) <= 1:
        exception = f"Misère has one exception: once no {worth} is above 1,"
        if winning:
            return f"{exception} leave an odd number of 1s."
        return f"{exception} an odd number of 1s loses."
    if not winning:
        return f"Write each {worth} in binary. Every column is even, and any move makes one odd."
    caveat = (
        " Misère changes this only at the end, when all of them are 0 or 1." if rules.misere else ""
    )
    return f"Write each {worth} in binary, and leave an even number of 1s in every column.{caveat}"
