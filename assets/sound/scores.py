"""The parser that turns a written piece of music (a score) into tones.

A score has a `tempo`, a voice for its `lead`, and the `order` of its sections. A section has
`chords`, one for each bar, and up to four parts. A part is a list of bars separated by |. If a part
has fewer bars than the section, its bars repeat. The signs in a bar share its four beats equally.

    lead         notes, such as a4, c#5 or bb3
    bass, arp    1, 3, 5 or 8: that note of the bar's chord
    drums        k, s or h: the kick, the snare or the hi-hat
    any part     - holds the previous note, and . is a rest
"""

from collections.abc import Mapping
from itertools import cycle
from typing import Any, NamedTuple

from assets.sound.synthesiser import Tone

SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
DRUMS = {
    "k": [Tone("sine", 150, 40, 0.16, 0.19)],
    "s": [Tone("noise", 9000, 5000, 0.11, 0.2), Tone("sine", 190, 170, 0.09, 0.05)],
    "h": [Tone("noise", 11_000, 11_000, 0.035, 0.07)],
}
VOLUMES = {"pulse": 0.12, "saw": 0.13, "reed": 0.1, "bell": 0.15, "bass": 0.14, "arp": 0.046}
ECHO_BEATS, ECHO_LEVEL = 0.75, 0.3
LOWEST = {"bass": 36, "arp": 55}  # each part's lowest root note, as a MIDI number
PARTS = ("lead", "bass", "arp", "drums")


class Sign(NamedTuple):
    """One symbol of a score, such as a note or a drum hit, with its chord and its timing."""

    text: str
    chord: str
    beat: float  # the start time, in beats
    beats: float  # the length, in beats


def measure_seconds(score: Mapping[str, Any]) -> float:
    bars = sum(len(score[name]["chords"].split()) for name in score["order"].split())
    return float(4 * bars * 60 / score["tempo"])


def make_tones(score: Mapping[str, Any], part: str) -> list[Tone]:
    """Return the tones of one part of `score`. The lead also gets an echo."""
    tones, beat = [], 60 / score["tempo"]
    for sign in _parse_signs(score, part):
        delay = sign.beat * beat
        if part == "drums":
            tones += [tone._replace(delay=delay) for tone in DRUMS[sign.text]]
            continue
        voice = score["lead"] if part == "lead" else part
        hertz = 440 * 2 ** ((_compute_midi_number(sign, part) - 69) / 12)
        tones.append(tone := Tone(voice, hertz, hertz, sign.beats * beat, VOLUMES[voice], delay))
        if part == "lead":
            echo_at = delay + ECHO_BEATS * beat
            tones.append(tone._replace(volume=tone.volume * ECHO_LEVEL, delay=echo_at))
    return tones


def _parse_signs(score: Mapping[str, Any], part: str) -> list[Sign]:
    """Parse one part of `score`.

    Rests are left out, and each "-" makes the sign before it longer.
    """
    signs: list[Sign] = []
    beat = 0.0
    for name in score["order"].split():
        section = score[name]
        bars = cycle(section.get(part, ".").split("|"))
        for chord, bar in zip(section["chords"].split(), bars, strict=False):
            beats = 4 / len(bar.split())
            for text in bar.split():
                if text == "-":
                    signs[-1] = signs[-1]._replace(beats=signs[-1].beats + beats)
                else:
                    signs.append(Sign(text, chord, beat, beats))
                beat += beats
    return [sign for sign in signs if sign.text != "."]


def _parse_note(name: str) -> int:
    return SEMITONES[name[0].lower()] + ACCIDENTALS[name[1:]]


def _compute_midi_number(sign: Sign, part: str) -> int:
    """Return the MIDI number of the note `sign`.

    Each semitone adds 1, and 69 is the A at 440 Hz.
    """
    if part == "lead":
        return 12 * (int(sign.text[-1]) + 1) + _parse_note(sign.text[:-1])
    root = LOWEST[part] + (_parse_note(sign.chord.removesuffix("m")) - LOWEST[part]) % 12
    return root + {"1": 0, "3": 3 if sign.chord.endswith("m") else 4, "5": 7, "8": 12}[sign.text]
