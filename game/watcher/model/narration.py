"""What the card says at each moment of a program."""

from collections.abc import Iterator
from itertools import islice

from game.engine.model.marks import Page, page
from game.engine.model.words import count
from game.watcher.model.film import Film
from game.watcher.model.recording import TOP_LEVEL, Call, Event, ProgramRecording
from game.watcher.model.values import Ref

MOST_CHANGES = 2


def narrate(film: Film, moment: int) -> tuple[str, Page]:
    """A few words for its heading, and a page."""
    recording = film.run.recording
    call, event = recording.call_at(moment), recording.events[moment]
    name, memory = recording.signature(call, 16), recording.memory(moment)
    waiting = [each for each in recording.ancestors(call) if each.function.name != TOP_LEVEL]
    caller = next((each for each in waiting if each.function not in film.outline.wrappers), None)
    caller_name = recording.signature(caller, 16) if caller else ""
    depth = f" · {count(len(waiting), 'call')} waiting" if waiting else ""
    news = [*_board_news(film, moment), *islice(_changes(recording, call, moment), MOST_CHANGES)]
    if event == Event.CALL:
        waits = f"{caller_name} waits for it." if caller else ""
        again = (
            "This was worked out before, and now it is again."
            if call in film.outline.repeats
            else ""
        )
        return f"A call{depth}", page(f"{name} begins.", waits, again, *_board_news(film, moment))
    if event == Event.LINE:
        where = "" if call.function.name == TOP_LEVEL else f"In {name}."
        return f"A line{depth}", page(f"Line {recording.lines[moment]} is next.", *news or [where])
    if call.function.name == TOP_LEVEL:
        return "A line", page(f"That is the end of {call.function.source.name}.", *news)
    back = f"{caller_name} goes on." if caller else ""
    if event == Event.YIELD:
        value = memory.text(recording.yielded.get(moment))
        return f"A yield{depth}", page(f"{name} yields {value}.", "It waits until more is wanted.")
    if event == Event.RAISE:
        return f"An error{depth}", page(f"{name} raises {memory.text(call.result)}.", *news)
    return f"A return{depth}", page(f"{name} returns {memory.text(call.result)}.", *news, back)


def _board_news(film: Film, moment: int) -> Iterator[str]:
    step = film.search.step_at(moment) if film.search else None
    if step and step.moment == moment:
        yield f"Line {step.line} {'places' if step.placing else 'takes back'} {step.placement}."


def _changes(recording: ProgramRecording, call: Call, moment: int) -> Iterator[str]:
    now, before = recording.memory(moment), recording.memory(moment - 1)
    earlier = recording.variables(call, moment - 1) if moment > call.began else {}
    for name, value in recording.variables(call, moment).items():
        is_new = name not in earlier or earlier[name] != value
        if is_new or (isinstance(value, Ref) and now.items(value) != before.items(value)):
            yield f"{name} is now {now.text(value)}.".replace("….", "…")
