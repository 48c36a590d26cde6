"""The choice of a sound for each event."""

from game.invaders.model import events

KILL_NOTES = 15  # there are this many sounds for a kill; a higher score multiplier sounds higher


def choose_sound(event: events.Event) -> str:
    """Return the name of the sound file for `event`."""
    match event:
        case events.Cue():
            return event.value
        case events.Beat(note):
            return f"beat_{note}"
        case events.Killed() if event.is_big:
            return "big_kill"
        case events.Killed():
            return f"killed_{min(max(event.multiplier, 1), KILL_NOTES) - 1}"
        case events.Gained(what=what):
            return "life" if what in ("life", "rescued") else "power"
        case events.Grazed():
            return "graze"
        case events.Hit():
            return "hit"
        case events.Deflected():
            return "deflected"
        case events.Blast():
            return "blast"
        case events.ShipLost():
            return "ship_lost"
        case events.WaveBegan():
            return "wave"
        case events.Finale():
            return "finale"
        case events.Tally():
            return "cleared"
