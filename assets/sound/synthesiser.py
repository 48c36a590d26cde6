"""Turns a score into samples.

Each part plays one note at a time, so it is its notes' samples end to end, and a note that comes
again is made only once. Every note begins and ends in silence, so the loop has no click.
"""

import math
import sys
from array import array
from collections.abc import Callable, Mapping
from functools import cache
from random import Random
from typing import Any, NamedTuple

from assets.sound.scores import PARTS, Tone, tones_of
from solvers.pauses import allow_pause

RATE = 22_050
TABLE = 256  # samples in one cycle of a wave
BIAS = 6400  # no part is louder than this, so that five of them add up within 16 bits
ECHO_BEATS, ECHO_LEVEL = 0.75, 0.3


class Voice(NamedTuple):
    harmonic: Callable[[int], float]  # the strength of each
    level: int
    decay: float  # seconds for it to fall most of the way to `sustain`
    sustain: float
    vibrato: float = 0


VOICES: Mapping[str, Voice] = {
    "pulse": Voice(lambda n: math.sin(n * math.pi / 4) / n, 3900, 0.25, 0.6, 0.5),
    "saw": Voice(lambda n: 1 / n**1.15, 4300, 0.2, 0.6, 0.4),
    "reed": Voice(lambda n: (1 if n % 2 else 0.2) / n**1.3, 3200, 0.4, 0.7, 0.7),
    "bell": Voice(lambda n: {1: 1, 2: 0.4, 4: 0.3, 7: 0.1}.get(n, 0), 5000, 0.3, 0.3, 0.3),
    "bass": Voice(lambda n: 1 / n**1.6, 4600, 0.15, 0.6),
    "arp": Voice(lambda n: n % 2 / n**1.5, 1500, 0.07, 0.15),
}


@cache
def _cycle(voice: str, harmonics: int) -> tuple[float, ...]:
    """With no harmonic so high that the rate would fold it down."""
    strengths = [(n, VOICES[voice].harmonic(n)) for n in range(1, harmonics + 1)]
    wave = [sum(s * math.sin(n * i * math.tau / TABLE) for n, s in strengths) for i in range(TABLE)]
    peak = max(map(abs, wave))
    return tuple(sample / peak for sample in wave)


def _pitched(tone: Tone, times: range) -> list[float]:
    voice, hertz = VOICES[tone.voice], 440 * 2 ** ((tone.pitch - 69) / 12)
    wave = _cycle(tone.voice, max(1, min(12, int(RATE / 2 / hertz))))
    stride, fall = hertz * TABLE / RATE, -1 / (voice.decay * RATE)
    depth, wobble = voice.vibrato * hertz / 16, math.tau * 5.5 / RATE
    held, fading = voice.level * voice.sustain, voice.level * (1 - voice.sustain)
    return [
        wave[int(i * stride + min(1, i / RATE * 2) * depth * math.sin(i * wobble)) % TABLE]
        * (held + fading * math.exp(i * fall))
        for i in times
    ]


def _drum(name: str, times: range) -> list[float]:
    rng, seconds = Random(times.start), [i / RATE for i in times]
    if name == "kick":
        return [
            6300 * math.sin(math.tau * (48 * t + 3.2 * (1 - math.exp(-t * 38)))) * math.exp(-t * 15)
            for t in seconds
        ]
    if name == "snare":
        return [
            (3400 * rng.uniform(-1, 1) + 2000 * math.sin(math.tau * 185 * t)) * math.exp(-t * 24)
            for t in seconds
        ]
    return [1100 * rng.random() * (-1) ** i * math.exp(-i / RATE * 70) for i in times]


def _sound(tone: Tone, length: int) -> list[float]:
    samples: list[float] = []
    for start in range(0, length, 1500):
        times = range(start, min(length, start + 1500))
        samples += _pitched(tone, times) if tone.voice in VOICES else _drum(tone.voice, times)
        allow_pause()
    for i in range(40):
        samples[i] *= i / 40
    for i in range(300):
        samples[-1 - i] *= i / 300
    return samples


def _part(tones: list[Tone], beat: float, level: float) -> bytes:
    """Unsigned 16-bit samples about BIAS."""
    made: dict[Tone, bytes] = {}
    silence = array("H", [BIAS]).tobytes()
    samples, beats = bytearray(), 0.0
    for tone in tones:
        beats += tone.beats
        if tone.voice and tone not in made:
            sound = _sound(tone, int(tone.beats * beat) - 1)
            made[tone] = array("H", [BIAS + int(sample * level) for sample in sound]).tobytes()
        samples += made.get(tone, b"")
        samples += silence * (round(beats * beat) - len(samples) // 2)
    return bytes(samples)


def render(score: Mapping[str, Any]) -> bytes:
    """Signed 16-bit samples, in this machine's byte order."""
    beat, parts = RATE * 60 / score["tempo"], []
    for name in PARTS:
        parts.append(_part(tones_of(score, name), beat, 1))
    echo = _part(tones_of(score, "lead"), beat, ECHO_LEVEL)
    delay = 2 * round(ECHO_BEATS * beat)
    parts.append(echo[-delay:] + echo[:-delay])  # its tail comes round to the start
    length = min(map(len, parts))
    # No sum carries into the next sample, so a whole stretch is added as one long number.
    mixed = bytearray()
    for start in range(0, length, 100_000):
        size = min(100_000, length - start)
        total = sum(int.from_bytes(part[start : start + size], sys.byteorder) for part in parts)
        ones = int.from_bytes(array("H", [1]).tobytes() * (size // 2), sys.byteorder)
        signed = (total + ones * (0x8000 - BIAS * len(parts))) ^ (ones * 0x8000)
        mixed += signed.to_bytes(size, sys.byteorder)
        allow_pause()
    return bytes(mixed)
