"""Reads a score into notes.

A score has a `tempo`, a voice for its `lead`, and the `order` of its sections. A section has one
of its `chords` for each bar, and up to four parts. A part is bars with | between them, which repeat
if they are too few. The signs of a bar share its four beats evenly.

    lead         notes, such as a4, c#5 or bb3
    bass, arp    1, 3, 5 or 8: that note of the bar's chord
    drums        k, s or h: the kick, the snare or the hi-hat
    any part     - holds the note before, and . is a rest
"""

from collections.abc import Mapping
from itertools import cycle
from typing import Any, NamedTuple

SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
DRUMS = {"k": "kick", "s": "snare", "h": "hat"}
LOWEST = {"bass": 36, "arp": 55}  # the least root of each part, as a MIDI number
PARTS = ("lead", "bass", "arp", "drums")


class Tone(NamedTuple):
    voice: str  # "" is a rest
    pitch: int  # a MIDI number: 69 is 440 Hz
    beats: float


def _semitone(name: str) -> int:
    return SEMITONES[name[0].lower()] + ACCIDENTALS[name[1:]]


def _tone(part: str, sign: str, chord: str, lead: str, beats: float) -> Tone:
    if sign == ".":
        return Tone("", 0, beats)
    if part == "drums":
        return Tone(DRUMS[sign], 0, beats)
    if part == "lead":
        return Tone(lead, 12 * (int(sign[-1]) + 1) + _semitone(sign[:-1]), beats)
    root = LOWEST[part] + (_semitone(chord.removesuffix("m")) - LOWEST[part]) % 12
    above = {"1": 0, "3": 3 if chord.endswith("m") else 4, "5": 7, "8": 12}
    return Tone(part, root + above[sign], beats)


def tones_of(score: Mapping[str, Any], part: str) -> list[Tone]:
    tones: list[Tone] = []
    for name in score["order"].split():
        section = score[name]
        bars = cycle(section.get(part, ".").split("|"))
        for chord, bar in zip(section["chords"].split(), bars, strict=False):
            beats = 4 / len(bar.split())
            for sign in bar.split():
                if sign == "-":
                    tones[-1] = tones[-1]._replace(beats=tones[-1].beats + beats)
                else:
                    tones.append(_tone(part, sign, chord, score["lead"], beats))
    return tones
