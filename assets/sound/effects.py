"""The definition of each sound effect, as a list of tones."""

from assets.sound.synthesiser import Tone

SHARED_SOUNDS = ("click", "place", "undo", "hint", "win", "wrong")


def make_tune(voice: str, pitches: tuple[float, ...], gap: float, volume: float) -> list[Tone]:
    """Return one tone for each pitch (in hertz), starting `gap` seconds apart and overlapping."""
    return [Tone(voice, hz, hz, 2 * gap, volume, n * gap) for n, hz in enumerate(pitches)]


def make_beeps(pitches: tuple[float, ...], gap: float, seconds: float, volume: float) -> list[Tone]:
    """Return one horn tone for each pitch (in hertz), starting `gap` seconds apart."""
    return [Tone("horn", hz, hz, seconds, volume, n * gap) for n, hz in enumerate(pitches)]


def make_effects() -> dict[str, list[Tone]]:
    """Return the tones of each sound effect, by name."""
    beats = {
        f"beat_{n}": [Tone("square", hz, hz * 0.85, 0.1, 0.2)]
        for n, hz in enumerate((110, 98, 87, 82))
    }
    scale = [12 * octave + semitones for octave in range(3) for semitones in (0, 2, 4, 7, 9)]
    jumps = {
        f"jump_{n}": make_tune("sine", (220 * 2 ** (semitones / 12),), 0.11, 0.05)
        for n, semitones in enumerate(scale)
    }
    kills = {
        f"killed_{n}": [
            Tone("noise", 2200, 300, 0.18, 0.13),
            *make_tune("square", (262 * 2 ** (semitones / 12),), 0.08, 0.09),
        ]
        for n, semitones in enumerate(scale)
    }
    return {
        **beats,
        **jumps,
        **kills,
        "fire": [Tone("square", 1100, 320, 0.11, 0.07)],
        "laser": [Tone("square", 1700, 500, 0.2, 0.07), Tone("sine", 850, 240, 0.2, 0.1)],
        "enemy_fire": [Tone("square", 300, 150, 0.09, 0.05)],
        "hit": [Tone("noise", 2600, 1200, 0.05, 0.09)],
        "deflected": [Tone("sine", 1500, 1900, 0.09, 0.1)],
        "big_kill": [
            Tone("noise", 1500, 90, 0.7, 0.2),
            *make_tune("square", (523, 784, 1047), 0.07, 0.06),
        ],
        "blast": [Tone("noise", 700, 80, 0.35, 0.2), Tone("sine", 110, 40, 0.3, 0.14)],
        "ship_lost": [Tone("noise", 1400, 60, 0.9, 0.22), Tone("square", 240, 40, 0.8, 0.1)],
        "dive": [Tone("sine", 1300, 380, 0.6, 0.1)],
        "split": [
            Tone("square", 420, 800, 0.07, 0.07),
            Tone("square", 520, 1000, 0.07, 0.07, 0.07),
        ],
        "saucer": [Tone("sine", 620, 900, 0.2, 0.06), Tone("sine", 900, 620, 0.2, 0.06, 0.19)],
        "warning": make_beeps((880, 660, 880, 660), 0.11, 0.11, 0.19),
        "beam": [Tone("square", 120, 70, 0.5, 0.13), Tone("noise", 3000, 900, 0.5, 0.1)],
        "boss_phase": [Tone("square", 70, 210, 0.6, 0.15), Tone("noise", 300, 1200, 0.6, 0.12)],
        "power_drop": make_tune("sine", (1175, 880), 0.05, 0.1),
        "power": make_tune("square", (440, 554, 659, 880), 0.05, 0.08),
        "life": make_tune("sine", (659, 784, 1319, 1047, 1175, 1568), 0.08, 0.13),
        "multiplier": make_tune("sine", (988, 1319), 0.05, 0.1),
        "wave": make_tune("square", (262, 330, 392), 0.11, 0.08),
        "cleared": make_tune("square", (392, 523, 659, 784), 0.08, 0.08),
        "game_over": make_tune("square", (392, 349, 311, 233, 196), 0.2, 0.09),
        "arrival": [
            *(Tone("square", 196, 294, 0.45, 0.08, 0.5 * n) for n in range(3)),
            Tone("noise", 120, 500, 1.6, 0.12),
        ],
        "prism": make_tune("sine", (1568, 2093), 0.03, 0.05),
        "repair": [
            Tone("noise", 5000, 4000, 0.12, 0.05),
            Tone("square", 300, 600, 0.15, 0.05, 0.1),
        ],
        "finale": [Tone("noise", 1800, 40, 1.8, 0.2), Tone("sine", 90, 28, 1.4, 0.14)],
        "victory": make_tune("square", (392, 523, 659, 784, 659, 784, 1047), 0.13, 0.08),
        "charge": [Tone("horn", 440, 1100, 0.5, 0.21)],
        "lock": make_beeps((988, 988, 1245), 0.09, 0.075, 0.19),
        "hatch": [Tone("horn", 620, 1240, 0.1, 0.2, 0.13 * n) for n in range(4)],
        "swell": [Tone("sine", 70, 190, 0.6, 0.08), Tone("horn", 330, 660, 0.6, 0.25)],
        "shiver": make_beeps((784, 698) * 3, 0.07, 0.055, 0.21),
        "stomp": [Tone("sine", 120, 40, 0.25, 0.06), *make_beeps((587, 494), 0.14, 0.125, 0.26)],
        "dash": [Tone("noise", 700, 4200, 0.16, 0.11), Tone("sine", 330, 990, 0.14, 0.07)],
        "graze": [Tone("sine", 2200, 2900, 0.05, 0.06)],
        "special_ready": make_tune("sine", (784, 1175, 1568), 0.05, 0.1),
        "chain_fades": make_tune("sine", (660, 520, 390), 0.06, 0.06),
        "click": [Tone("sine", 700, 620, 0.04, 0.05)],
        "place": [Tone("sine", 520, 600, 0.07, 0.08)],
        "undo": [Tone("sine", 340, 250, 0.08, 0.08)],
        "wrong": make_tune("sine", (220, 185), 0.07, 0.09),
        "hint": make_tune("sine", (784, 988), 0.06, 0.05),
        "win": make_tune("sine", (523, 659, 784, 1047, 1319), 0.1, 0.1),
    }


def folder_of(name: str) -> str:
    """Return the folder in `assets/` that holds the sound `name`."""
    if name.startswith("jump_"):
        return "knight"
    return "engine" if name in SHARED_SOUNDS else "invaders"
