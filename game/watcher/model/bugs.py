"""The kinds of bug. Each has words that say where it is, but not what to write."""

from enum import StrEnum
from itertools import takewhile
from typing import Self


class Bug(StrEnum):
    """Its value is the `kind` of a finding in the JSON."""

    headline: str
    clue: str

    def __new__(cls, kind: str, headline: str = "", clue: str = "") -> Self:
        bug = str.__new__(cls, kind)
        bug._value_, bug.headline, bug.clue = kind, headline, clue
        return bug

    # These are mistakes in a subclass. Each is explained with the program's own names.
    MISSPELT_INIT = ("misspelt __init__", "The name __init__ is misspelt.")
    SELF_PASSED_TWICE = ("self passed twice", "The object is passed twice.")
    MALFORMED_PARENT_CALL = ("malformed parent call", "The parent is not called in the right way.")
    SELF_FOR_SUPER = ("self for super", "The subclass’s method is called, not the parent’s.")
    HIDDEN_METHOD = ("hidden method", "An attribute hides a method.")
    MISSPELT_OVERRIDE = ("misspelt override", "An override is misspelt.")
    MISSING_SUPER_INIT = ("missing super().__init__", "The parent’s __init__ never runs.")
    LATE_SUPER_INIT = ("late super().__init__", "The parent’s __init__ runs too late.")
    ARGUMENT_NOT_PASSED_ON = ("argument not passed on", "An argument is not passed on.")
    MISSING_PARENT = ("missing parent", "The parent is missing.")
    WRONG_PARENT = ("wrong parent", "It has the wrong parent.")

    # These are found by an edit that fixes them. The likeliest come first.
    IDLE_COMPARISON = (
        "idle comparison",
        "This line does nothing.",
        "It only compares, and changes no value.",
    )
    UNUSED_HELPER = (
        "unused helper",
        "This helper is never called.",
        "Defining a function does not run it. What does the function round it return?",
    )
    FORGOTTEN_UNDO = (
        "forgotten undo",
        "A move is never taken back.",
        "When the call on this line fails, what was done before it still stands.",
    )
    WRAPPED_INDEX = (
        "wrapped index",
        "A negative index gets through.",
        "Python counts a negative index from the far end of a list.",
    )
    WRONG_INDENTATION = (
        "wrong indentation",
        "This line is in the wrong block.",
        "See how far it is indented: when should it run?",
    )
    LOST_ANSWER = (
        "lost answer",
        "An answer is lost.",
        "A result is worked out here, but it never gets back to the caller.",
    )
    EARLY_RETURN = (
        "early return",
        "It gives up too soon.",
        "This line ends the loop even after a failure. Is more left to try?",
    )
    SHARED_DEFAULT = (
        "shared default",
        "Every call shares one default.",
        "A default value is made once, with the function. What one call adds, the next one finds.",
    )
    SHARED_ROWS = (
        "shared rows",
        "The rows are all one list.",
        "Multiplying a list repeats the same row, so a change to one shows in all.",
    )
    SHARED_ATTRIBUTE = (
        "shared attribute",
        "Every object shares one list.",
        "It is made once, with the class, and not for each object.",
    )
    EMPTY_ANSWER = (
        "empty answer",
        "An empty answer is taken for a failure.",
        "To an `if`, 0, '' and [] are as false as None.",
    )
    UNCHANGED_ARGUMENT = (
        "unchanged argument",
        "This call does not move on.",
        "It hands on a value just as it came. Should that change?",
    )
    WRONG_RESULT = (
        "wrong result",
        "This is the wrong thing to return.",
        "What does the caller do with it? Look at its condition.",
    )
    WRONG_BOUND = (
        "wrong bound",
        "A bound is out by one.",
        "Try this condition on the value right at its edge.",
    )
    SWAPPED_NAMES = (
        "swapped names",
        "Two things have changed places.",
        "Check their order, such as rows before columns.",
    )
    NARROW_BASE_CASE = (
        "narrow base case",
        "The base case is too narrow.",
        "Which input gets past this condition, and has nothing left to work on?",
    )
    MISSING_CALL = (
        "missing call",
        "A part is never worked out.",
        "This value is used just as it is. Does it need the same work as the rest?",
    )
    WRONG_FUNCTION = (
        "wrong function",
        "The wrong function is called.",
        "Say what each of your functions is for.",
    )
    NEEDLESS_PART = (
        "needless part",
        "A part of this line does harm.",
        "Work the smallest case by hand. What is done once too often?",
    )
    WRONG_ORDER = (
        "wrong order",
        "This line runs at the wrong time.",
        "What must have happened before it, and what after?",
    )
    MISSING_PART = (
        "missing part",
        "Something is left out.",
        "What else does this value depend on?",
    )
    REVERSED_TEST = ("reversed test", "A condition is wrong.", "Say aloud when it should be true.")
    MISSED_MOVE = ("missed move", "A move is missing.", "Count these moves, and draw them.")
    LOST_TOTAL = (
        "lost total",
        "An earlier value is thrown away.",
        "What becomes of the value that it had before?",
    )
    WRONG_NUMBER = (
        "wrong number",
        "A number is wrong.",
        "Work the smallest case by hand, and compare.",
    )
    WRONG_LENGTH = (
        "wrong length",
        "Rows and columns are mixed up.",
        "Which of the two is counted here?",
    )
    MISSING_COPY = (
        "missing copy",
        "One list is used in two places.",
        "It is not copied here, so a later change shows in both.",
    )
    WRONG_OPERATOR = (
        "wrong operator",
        "An operator is wrong.",
        "Work this line by hand, and compare.",
    )
    OFF_BY_ONE = ("off by one", "A value is out by one.", "Should it change here, and by how much?")
    WRONG_END = ("wrong end", "A slice keeps the wrong end.", "Write out what it gives for 'abc'.")
    WRONG_UNDO = (
        "wrong undo",
        "The undo is wrong.",
        "It must take back exactly what the move did.",
    )
    WRONG_NAME = (
        "wrong name",
        "This is the wrong variable.",
        "Say what each name on this line stands for.",
    )
    NEEDLESS_LINE = ("needless line", "This line does harm.", "What would happen without it?")
    UNHANDLED_CASE = (
        "unhandled case",
        "A base case is missing.",
        "What is the smallest input, and what should it give?",
    )
    MISSING_LINE = (
        "missing line",
        "A step is missing near here.",
        "What must be marked, cleared or used up before the next call?",
    )
    WRONG_VALUE = ("wrong value", "This is the wrong value.", "Say in words what belongs here.")

    # These are seen in a recording, or in the result of a test.
    REPEATS_ITS_ANCESTOR = ("repeats its ancestor", "A call repeats itself.")
    MISSING_BASE_CASE = ("missing base case", "There is no base case.")
    RUNAWAY_RECURSION = ("runaway recursion", "The calls go too deep.")
    RESULT_THROWN_AWAY = ("result thrown away", "A result is thrown away.")
    RETURNS_NONE = ("returns None", "One path returns nothing.")
    STORED_MANY_TIMES = ("stored many times", "The same object is stored again.")
    BROKEN_RULE = ("broken rule", "A move breaks a rule.")
    DID_NOT_RETURN = ("did not return", "It does not finish.")
    EXCEPTION = ("exception", "It raises an error.")
    NOT_RECURSIVE = ("not recursive", "It must be recursive.")
    WRONG_ANSWER = ("wrong answer", "A test fails.")


IN_A_SUBCLASS = frozenset(takewhile(lambda bug: not bug.clue, Bug))
