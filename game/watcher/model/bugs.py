"""The kinds of bug, each with the text that a student reads. The text never gives the fix."""

from enum import StrEnum
from itertools import takewhile
from typing import Self


class Bug(StrEnum):
    """A kind of bug. Each member's value is the name that the JSON output gives as `kind`."""

    headline: str  # one sentence that says what is wrong
    clue: str  # advice on what to check. Only the bugs that are found by trying edits have a clue

    def __new__(cls, kind: str, headline: str = "", clue: str = "") -> Self:
        bug = str.__new__(cls, kind)
        bug._value_, bug.headline, bug.clue = kind, headline, clue
        return bug

    # Mistakes in a subclass. `inheritance/` explains each mistake with the program's own names.
    MISSPELT_INIT = ("misspelt __init__", "The name __init__ is misspelt.")
    SELF_PASSED_TWICE = ("self passed twice", "The object is passed twice.")
    MALFORMED_PARENT_CALL = ("malformed parent call", "The parent is called in the wrong way.")
    SELF_FOR_SUPER = ("self for super", "The subclass’s method is called, not the parent’s.")
    HIDDEN_METHOD = ("hidden method", "An attribute hides a method.")
    MISSPELT_OVERRIDE = ("misspelt override", "A name is misspelt, so it overrides nothing.")
    MISSING_SUPER_INIT = ("missing super().__init__", "The parent’s __init__ never runs.")
    LATE_SUPER_INIT = ("late super().__init__", "The parent’s __init__ runs too late.")
    ARGUMENT_NOT_PASSED_ON = ("argument not passed on", "An argument is not passed to the parent.")
    MISSING_PARENT = ("missing parent", "A parent class is missing.")
    WRONG_PARENT = ("wrong parent", "The class has the wrong parent.")

    # Bugs that are found by trying small edits to the student's code, until its tests pass.
    # The edits are tried in this order, most likely first.
    IDLE_COMPARISON = (
        "idle comparison",
        "This line does nothing.",
        "It compares two values, but it does not change any value.",
    )
    UNUSED_HELPER = (
        "unused helper",
        "This helper function is never called.",
        "Defining a function does not run it. What should the outer function return?",
    )
    FORGOTTEN_UNDO = (
        "forgotten undo",
        "A move is never undone.",
        "When the call on this line fails, the change made before the call is still there.",
    )
    WRAPPED_INDEX = (
        "wrapped index",
        "This check allows a negative index.",
        "Python counts a negative index from the end of the list, so there is no error.",
    )
    WRONG_INDENTATION = (
        "wrong indentation",
        "This line is in the wrong block.",
        "Check its indentation. When should it run?",
    )
    LOST_ANSWER = (
        "lost answer",
        "A result is lost.",
        "A result is computed here, but it never reaches the caller.",
    )
    EARLY_RETURN = (
        "early return",
        "The code stops too soon.",
        "This line stops even when nothing was found. Is there more to try?",
    )
    SHARED_DEFAULT = (
        "shared default",
        "All calls share one default value.",
        "Python makes a default value only once. If one call changes it, the next call sees that.",
    )
    SHARED_ROWS = (
        "shared rows",
        "All the rows are the same list.",
        "Multiplying a list does not copy the row in it. So changing one row changes them all.",
    )
    SHARED_ATTRIBUTE = (
        "shared attribute",
        "All objects of this class share one value.",
        "This line runs only once, for the class. It does not run again for each new object.",
    )
    EMPTY_ANSWER = (
        "empty answer",
        "An empty answer is treated as a failure.",
        "In a condition, 0, '' and [] count as false, just like None.",
    )
    UNCHANGED_ARGUMENT = (
        "unchanged argument",
        "This recursive call makes no progress.",
        "It passes an argument without changing it. How will it reach the base case?",
    )
    WRONG_RESULT = (
        "wrong result",
        "This line returns the wrong value.",
        "How does the caller use or test this value?",
    )
    WRONG_BOUND = (
        "wrong bound",
        "A comparison is wrong at its limit.",
        "Try a value exactly at the limit, one just below it, and one just above it.",
    )
    SWAPPED_NAMES = (
        "swapped names",
        "Two values are swapped.",
        "Check their order. For example, the row comes before the column.",
    )
    NARROW_BASE_CASE = (
        "narrow base case",
        "The base case misses some inputs.",
        "Which input should stop at this condition, but does not?",
    )
    MISSING_CALL = (
        "missing call",
        "A function call is missing.",
        "This line uses a value directly. Does a function need to work on that value first?",
    )
    WRONG_FUNCTION = (
        "wrong function",
        "The wrong function is called.",
        "What does each of your functions do? Which one is needed here?",
    )
    NEEDLESS_PART = (
        "needless part",
        "This line does too much.",
        "Trace the smallest input by hand. Which part of this line is not needed?",
    )
    WRONG_ORDER = (
        "wrong order",
        "This line runs at the wrong time.",
        "What must happen before this line, and what must happen after it?",
    )
    MISSING_PART = (
        "missing part",
        "A part of this line is missing.",
        "What else should this line depend on?",
    )
    REVERSED_TEST = (
        "reversed test",
        "A condition is wrong.",
        "When should it be true? When is it true now?",
    )
    MISSED_MOVE = (
        "missed move",
        "A move is missing.",
        "Draw these moves on paper. Is every direction there?",
    )
    LOST_TOTAL = (
        "lost total",
        "An earlier value is overwritten.",
        "What happens to the value that this variable had before?",
    )
    WRONG_NUMBER = (
        "wrong number",
        "A number is wrong.",
        "Trace the smallest input by hand, and check each number on this line.",
    )
    WRONG_LENGTH = (
        "wrong length",
        "Rows and columns are mixed up.",
        "Should this line count the rows, or the columns?",
    )
    MISSING_COPY = (
        "missing copy",
        "The same list is used in two places.",
        "It is not copied here, so a later change appears in both places.",
    )
    WRONG_OPERATOR = (
        "wrong operator",
        "This line uses the wrong operation.",
        "Compute this line by hand. Is the result what you wanted?",
    )
    OFF_BY_ONE = (
        "off by one",
        "A value is off by one.",
        "Is a value on this line too large or too small by 1?",
    )
    WRONG_END = (
        "wrong end",
        "A slice keeps the wrong end.",
        "Write down what this slice gives for 'abc'.",
    )
    WRONG_UNDO = ("wrong undo", "The undo is wrong.", "It must reverse exactly what the move did.")
    WRONG_NAME = (
        "wrong name",
        "This line uses the wrong variable.",
        "What does each variable on this line hold?",
    )
    NEEDLESS_LINE = (
        "needless line",
        "This line makes the result wrong.",
        "What would happen without it?",
    )
    UNHANDLED_CASE = (
        "unhandled case",
        "A base case is missing.",
        "What is the smallest input, and what should the function return for it?",
    )
    MISSING_LINE = (
        "missing line",
        "A line is missing near here.",
        "What must be marked, reset or removed before the next call?",
    )
    WRONG_VALUE = (
        "wrong value",
        "This line uses the wrong value.",
        "Describe in words the value that you need here.",
    )

    # Bugs that are seen directly in a recording, or in the result of a test.
    REPEATS_ITS_ANCESTOR = ("repeats its ancestor", "A call repeats itself.")
    MISSING_BASE_CASE = ("missing base case", "There is no base case.")
    RUNAWAY_RECURSION = ("runaway recursion", "The recursion goes too deep.")
    RESULT_THROWN_AWAY = ("result thrown away", "A result is thrown away.")
    RETURNS_NONE = ("returns None", "A call returns None.")
    STORED_MANY_TIMES = ("stored many times", "The same object is stored more than once.")
    BROKEN_RULE = ("broken rule", "A move breaks a rule.")
    DID_NOT_RETURN = ("did not return", "The code does not finish.")
    EXCEPTION = ("exception", "The code raises an error.")
    NOT_RECURSIVE = ("not recursive", "The code must be recursive.")
    WRONG_ANSWER = ("wrong answer", "A test fails.")


# The mistakes in a subclass. `Bug` lists them first, before the first member that has a `clue`.
IN_A_SUBCLASS = frozenset(takewhile(lambda bug: not bug.clue, Bug))
