"""The sentences that the student reads while finding a bug: each question, and then the cause."""

from game.engine.model.marks import Page, page
from game.engine.model.words import count, join_words
from game.watcher.model.asking.search import BugSearch, Judgement
from game.watcher.model.recording import Call

HOW_TO_ANSWER = "Answer by what the function is meant to do, not by what its code does."
CUT_SHORT = "The recording stops before this call ends, so try a smaller input."
MAX_NAMED_CALLS = 3


def write_question(search: BugSearch, call: Call) -> Page:
    return page(*search.summary(call).question, "" if search.answers else HOW_TO_ANSWER)


def write_cause(search: BugSearch) -> Page:
    wrong, suspects = search.standing.wrong, search.standing.suspects
    unsure = [c for c in suspects if search.judgement_of(c) is Judgement.NOT_SURE]
    names = [search.summary(call).name for call in unsure[:MAX_NAMED_CALLS]]
    names += [count(len(unsure) - len(names), "more call")] if len(unsure) > len(names) else []
    doubt = f"You were not sure of {join_words(names)}, so it may be there too." if unsure else ""
    is_unrecorded = any(search.summary(c).is_unfinished for c in suspects if c not in unsure)
    caveat = CUT_SHORT if is_unrecorded else ""
    if wrong is None:
        where = (
            "the lines outside the functions"
            if search.find_blamed_calls()
            else "what they are given"
        )
        return page("No call is known to be wrong.", f"So look at {where}.", doubt, caveat)
    summary, made = search.summary(wrong), search.children[wrong]
    refused = [c for c in made if search.judgement_of(c) is Judgement.NOT_ALLOWED]
    because = "That is wrong, although every call that it made is right."
    if refused:
        because = f"It calls {search.summary(refused[0]).name}, which should not be called."
    elif repeated := search.find_repeated_call():
        name = "itself" if repeated is wrong else search.summary(repeated).name
        because = f"It calls {name} again, and nothing has changed since."
    elif not made:
        because = "That is wrong, and it made no other call."
    elif unsure or is_unrecorded:
        because = "That is wrong, and none of its calls is known to be wrong."
    did = " ".join(summary.sentences) or "It does nothing."
    title = f"The bug is {'probably ' if unsure or is_unrecorded else ''}in {summary.name}."
    return page(title, summary.outer_variables, did, because, doubt, caveat)
