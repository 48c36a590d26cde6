"""The kinds of bug, the likeliest first. Each has words that say where, but not what to write."""

from typing import NamedTuple


class BugKind(NamedTuple):
    title: str
    clue: str


KINDS = {
    "idle comparison": BugKind(
        "This line does nothing.", "It only compares, and changes no value."
    ),
    "forgotten undo": BugKind(
        "A move is never taken back.",
        "When the call on this line fails, what was done before it still stands.",
    ),
    "wrong indentation": BugKind(
        "This line is in the wrong block.", "See how far it is indented: when should it run?"
    ),
    "lost answer": BugKind(
        "An answer is lost.", "A result is worked out here, but it never gets back to the caller."
    ),
    "early return": BugKind(
        "It gives up too soon.",
        "This line ends the loop even after a failure. Is more left to try?",
    ),
    "shared default": BugKind(
        "Every call shares one default.",
        "A default value is made once, with the function. What one call adds, the next one finds.",
    ),
    "shared rows": BugKind(
        "The rows are all one list.",
        "Multiplying a list repeats the same row, so a change to one shows in all.",
    ),
    "shared attribute": BugKind(
        "Every object shares one list.", "It is made once, with the class, and not for each object."
    ),
    "empty answer": BugKind(
        "An empty answer is taken for a failure.", "To an `if`, 0, '' and [] are as false as None."
    ),
    "unchanged argument": BugKind(
        "This call does not move on.", "It hands on a value just as it came. Should that change?"
    ),
    "wrong result": BugKind(
        "This is the wrong thing to return.",
        "What does the caller do with it? Look at its condition.",
    ),
    "wrong bound": BugKind(
        "A bound is out by one.", "Try this condition on the value right at its edge."
    ),
    "swapped names": BugKind(
        "Two things have changed places.", "Check their order, such as rows before columns."
    ),
    "wrapped index": BugKind(
        "A negative index gets through.",
        "Python counts a negative index from the far end of a list.",
    ),
    "missing part": BugKind("Something is left out.", "What else does this value depend on?"),
    "reversed test": BugKind("A condition is wrong.", "Say aloud when it should be true."),
    "missed move": BugKind("A move is missing.", "Count these moves, and draw them."),
    "lost total": BugKind(
        "An earlier value is thrown away.", "What becomes of the value that it had before?"
    ),
    "wrong number": BugKind("A number is wrong.", "Work the smallest case by hand, and compare."),
    "wrong length": BugKind("Rows and columns are mixed up.", "Which of the two is counted here?"),
    "missing copy": BugKind(
        "One list is used in two places.", "It is not copied here, so a later change shows in both."
    ),
    "wrong operator": BugKind("An operator is wrong.", "Work this line by hand, and compare."),
    "off by one": BugKind("A value is out by one.", "Should it change here, and by how much?"),
    "wrong end": BugKind("A slice keeps the wrong end.", "Write out what it gives for 'abc'."),
    "wrong undo": BugKind("The undo is wrong.", "It must take back exactly what the move did."),
    "wrong name": BugKind(
        "This is the wrong variable.", "Say what each name on this line stands for."
    ),
    "needless line": BugKind("This line does harm.", "What would happen without it?"),
}
