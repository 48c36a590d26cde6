"""Makes the sound files. Run `python -m assets.sound.effects` after changing a recipe."""

import math
import struct
import wave
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

RATE = 22_050
EVERYONES = ("click", "place", "undo", "hint", "win", "wrong")
FADE_SECONDS = 0.005  # a note that starts or stops at once would click


class Note(NamedTuple):
    voice: str  # sine, square or noise
    pitch: float  # in hertz, gliding to `to`
    to: float
    seconds: float
    volume: float
    delay: float = 0.0


def tune(voice: str, pitches: tuple[float, ...], gap: float, volume: float) -> list[Note]:
    return [Note(voice, hz, hz, 2 * gap, volume, n * gap) for n, hz in enumerate(pitches)]


def recipes() -> dict[str, list[Note]]:
    beats = {
        f"beat_{n}": [Note("square", hz, hz * 0.85, 0.1, 0.2)]
        for n, hz in enumerate((110, 98, 87, 82))
    }
    scale = [12 * octave + step for octave in range(3) for step in (0, 2, 4, 7, 9)]
    jumps = {
        f"jump_{n}": tune("sine", (220 * 2 ** (step / 12),), 0.11, 0.05)
        for n, step in enumerate(scale)
    }
    return (
        beats
        | jumps
        | {
            "fire": [Note("square", 1100, 320, 0.11, 0.09)],
            "laser": [Note("square", 1700, 500, 0.2, 0.07), Note("sine", 850, 240, 0.2, 0.1)],
            "enemy_fire": [Note("square", 300, 150, 0.09, 0.05)],
            "hit": [Note("noise", 2600, 1200, 0.05, 0.09)],
            "deflected": [Note("sine", 1500, 1900, 0.09, 0.1)],
            "killed": [Note("noise", 2200, 300, 0.18, 0.17), Note("square", 380, 90, 0.14, 0.07)],
            "big_kill": [
                Note("noise", 1500, 90, 0.7, 0.2),
                *tune("square", (523, 784, 1047), 0.07, 0.06),
            ],
            "blast": [Note("noise", 700, 80, 0.35, 0.2), Note("sine", 110, 40, 0.3, 0.14)],
            "ship_lost": [Note("noise", 1400, 60, 0.9, 0.22), Note("square", 240, 40, 0.8, 0.1)],
            "dive": [Note("sine", 1300, 380, 0.6, 0.1)],
            "split": [
                Note("square", 420, 800, 0.07, 0.07),
                Note("square", 520, 1000, 0.07, 0.07, 0.07),
            ],
            "saucer": [Note("sine", 620, 900, 0.2, 0.06), Note("sine", 900, 620, 0.2, 0.06, 0.19)],
            "warning": tune("square", (660, 494, 660, 494), 0.11, 0.06),
            "beam": [Note("square", 120, 70, 0.5, 0.13), Note("noise", 3000, 900, 0.5, 0.1)],
            "boss_phase": [Note("square", 70, 210, 0.6, 0.15), Note("noise", 300, 1200, 0.6, 0.12)],
            "power_drop": tune("sine", (1175, 880), 0.05, 0.1),
            "power": tune("square", (440, 554, 659, 880), 0.05, 0.08),
            "life": tune("sine", (659, 784, 1319, 1047, 1175, 1568), 0.08, 0.13),
            "multiplier": tune("sine", (988, 1319), 0.05, 0.1),
            "wave": tune("square", (262, 330, 392), 0.11, 0.08),
            "cleared": tune("square", (392, 523, 659, 784), 0.08, 0.08),
            "game_over": tune("square", (392, 349, 311, 233, 196), 0.2, 0.09),
            "arrival": [
                *(Note("square", 196, 294, 0.45, 0.08, 0.5 * n) for n in range(3)),
                Note("noise", 120, 500, 1.6, 0.12),
            ],
            "prism": tune("sine", (1568, 2093), 0.03, 0.05),
            "mend": [
                Note("noise", 5000, 4000, 0.12, 0.05),
                Note("square", 300, 600, 0.15, 0.05, 0.1),
            ],
            "finale": [Note("noise", 1800, 40, 1.8, 0.2), Note("sine", 90, 28, 1.4, 0.14)],
            "victory": tune("square", (392, 523, 659, 784, 659, 784, 1047), 0.13, 0.08),
            "click": [Note("sine", 700, 620, 0.04, 0.05)],
            "place": [Note("sine", 520, 600, 0.07, 0.08)],
            "undo": [Note("sine", 340, 250, 0.08, 0.08)],
            "wrong": tune("sine", (220, 185), 0.07, 0.09),
            "hint": tune("sine", (784, 988), 0.06, 0.05),
            "win": tune("sine", (523, 659, 784, 1047, 1319), 0.1, 0.1),
        }
    )


def samples(note: Note) -> Iterator[float]:
    rng = Random(0)
    length = round(note.seconds * RATE)
    phase = level = target = 0.0
    for index in range(length):
        share = index / length
        before, phase = phase, phase + note.pitch * (note.to / note.pitch) ** share / RATE
        if note.voice == "noise":
            target = rng.uniform(-1, 1) if int(2 * phase) != int(2 * before) else target
            level += (target - level) * 0.3
        else:  # a square with round shoulders is less harsh
            level = math.sin(math.tau * phase)
            level = math.tanh(3 * level) if note.voice == "square" else level
        fade = min(1.0, min(index, length - 1 - index) / (FADE_SECONDS * RATE))
        yield level * note.volume * fade * (1 - share) ** 1.3


def mix(notes: list[Note]) -> bytes:
    total = [0.0] * (round(max(note.delay + note.seconds for note in notes) * RATE) + 2)
    for note in notes:
        for index, sample in enumerate(samples(note), round(note.delay * RATE)):
            total[index] += sample
    return struct.pack(f"<{len(total)}h", *(round(sample * 32767) for sample in total))


def folder_of(name: str) -> str:
    if name.startswith("jump_"):
        return "knight"
    return "engine" if name in EVERYONES else "invaders"


def main() -> None:
    for name, notes in recipes().items():
        path = Path(__file__).parent / folder_of(name) / "sounds" / f"{name}.wav"
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(mix(notes))


if __name__ == "__main__":
    main()
