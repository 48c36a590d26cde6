"""The synthesiser, which turns tones into audio samples for the effects and the music."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from random import Random
from typing import NamedTuple

RATE = 22_050  # samples per second
FADE_SECONDS = 0.005  # each tone fades in and out, because a sudden start or stop clicks
VIBRATO_HERTZ = 5.5


class Tone(NamedTuple):
    """One sound, whose pitch slides from `pitch` to `to`."""

    voice: str
    pitch: float  # the pitch at the start, in hertz
    to: float  # the pitch at the end, in hertz
    seconds: float
    volume: float
    delay: float = 0.0  # seconds before the tone starts


class Voice(NamedTuple):
    """The sound of one instrument. If `decay` is 0, a tone fades out over its whole length."""

    harmonic: Callable[[int], float] | None  # returns the strength of harmonic n; None for noise
    decay: float = 0  # seconds for the loudness to fall most of the way to `sustain`
    sustain: float = 0
    vibrato: float = 0  # how much the pitch wobbles, as a fraction of the pitch


VOICES: Mapping[str, Voice] = {
    "sine": Voice(lambda n: n == 1),
    # This square wave has few harmonics, so that it sounds softer.
    "square": Voice(lambda n: {1: 1, 3: 0.2, 5: 0.06}.get(n, 0)),
    # The horn stays loud until its end, which suits warnings.
    "horn": Voice(lambda n: {1: 1, 2: 0.35, 3: 0.2}.get(n, 0), 0.2, 0.75),
    "noise": Voice(None),
    "pulse": Voice(lambda n: math.sin(n * math.pi / 4) / n, 0.25, 0.6, 0.004),
    "saw": Voice(lambda n: 1 / n**1.15, 0.2, 0.6, 0.003),
    "reed": Voice(lambda n: (1 if n % 2 else 0.2) / n**1.3, 0.4, 0.7, 0.006),
    "bell": Voice(lambda n: {1: 1, 2: 0.4, 4: 0.3, 7: 0.1}.get(n, 0), 0.3, 0.3, 0.0025),
    "bass": Voice(lambda n: 1 / n**1.6, 0.15, 0.6),
    "arp": Voice(lambda n: n % 2 / n**1.5, 0.07, 0.15),
}


def mix(tones: Iterable[Tone], loop_seconds: float = 0) -> list[float]:
    """Return the samples of all `tones` added together.

    With `loop_seconds`, the result has that length, and sound past the end wraps to the start.
    """
    tones = list(tones)
    seconds = loop_seconds or max(tone.delay + tone.seconds for tone in tones) + 2 / RATE
    total = [0.0] * round(seconds * RATE)
    for tone in tones:
        for index, sample in enumerate(
            _make_samples(tone._replace(delay=0)), round(tone.delay * RATE)
        ):
            total[index % len(total)] += sample
    return total


@cache
def _make_samples(tone: Tone) -> list[float]:
    voice, length = VOICES[tone.voice], round(tone.seconds * RATE)
    samples = []
    for index, level in enumerate(_make_wave(tone, voice, length)):
        loudness = (1 - index / length) ** 1.3
        if voice.decay:
            loudness = voice.sustain + (1 - voice.sustain) * math.exp(-index / RATE / voice.decay)
        fade = min(1.0, min(index, length - 1 - index) / (FADE_SECONDS * RATE))
        samples.append(level * tone.volume * loudness * fade)
    return samples


def _make_wave(tone: Tone, voice: Voice, length: int) -> Iterator[float]:
    """Yield `length` samples of the tone's wave, before its volume and fading are applied."""
    # Leave out harmonics above half the sample rate, because they would sound as wrong notes.
    cycle = _make_cycle(tone.voice, max(1, min(12, int(RATE / 2 / max(tone.pitch, tone.to)))))
    rng, phase, level, target = Random(0), 0.0, 0.0, 0.0
    for index in range(length):
        time = index / RATE
        wobble = voice.vibrato * min(1, 2 * time) * math.sin(math.tau * VIBRATO_HERTZ * time)
        pitch = tone.pitch * (tone.to / tone.pitch) ** (index / length) * (1 + wobble)
        before, phase = phase, phase + pitch / RATE
        if cycle:
            level = cycle[int(phase * len(cycle)) % len(cycle)]
        else:  # noise takes a new random level twice in each cycle
            target = rng.uniform(-1, 1) if int(2 * phase) != int(2 * before) else target
            level += (target - level) * 0.3
        yield level


@cache
def _make_cycle(name: str, harmonics: int, points: int = 2048) -> list[float]:
    """Return one period of a voice's wave, with a peak of 1. For noise, return an empty list."""
    if (harmonic := VOICES[name].harmonic) is None:
        return []
    strengths = [(n, harmonic(n)) for n in range(1, harmonics + 1)]
    wave = [
        sum(s * math.sin(n * i * math.tau / points) for n, s in strengths) for i in range(points)
    ]
    peak = max(map(abs, wave))
    return [sample / peak for sample in wave]
