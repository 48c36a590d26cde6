"""What a player can hear, measured on the files that are shipped, at the usual volumes."""

import io
import math
from array import array
from itertools import accumulate, pairwise

import pygame
import pytest

from game.engine import content
from game.engine.storage.settings import MUSIC_VOLUME, VOLUME
from game.invaders.model import attacks, giants
from game.invaders.model.events import Cue, Killed
from game.invaders.model.tactics import TACTICS
from game.invaders.ui.sounds import choose_sound
from tests.game.invaders.arena import DESIGN, battle, one, shoot

RATE = 44_100
WARNINGS = {tactic.sound for tactic in TACTICS.values() if tactic.sound} | {
    attack.sound for attack in (*attacks.Attack.__subclasses__(), giants.Lunge)
}


def samples_of(data, volume=1.0):
    """The left channel, as the mixer plays it."""
    return [
        volume * each / 2**15
        for each in array("h", pygame.mixer.Sound(file=io.BytesIO(data)).get_raw())[::2]
    ]


def energies(samples):
    """Squares, without the bass below 300 Hz, which ears and small speakers barely pass."""
    share = 1 / (1 + math.tau * 300 / RATE)
    steps = (after - before for before, after in pairwise(samples))
    return [each**2 for each in accumulate(steps, lambda level, step: share * (level + step))]


def effect(name):
    return samples_of(content.sound("invaders", name), VOLUME.usual)


def test_every_warning_is_3_decibels_above_the_loudest_music_and_the_fastest_gun(user):
    tracks = ["boss", *(sector.key for sector in DESIGN.sectors)]
    excerpts = (
        samples_of(content.music("invaders", name), MUSIC_VOLUME.usual)[-6 * RATE :]
        for name in tracks
    )
    music = max(sum(energies(each)) / len(each) for each in excerpts)
    gun = sum(energies(effect(Cue.FIRE))) * 10 / RATE  # Wasp fires 10 times a second at the most
    window, margins = RATE // 4, {}
    for name in WARNINGS:
        sums = [0, *accumulate(energies(effect(name) + [0] * window))]
        loudest = max(end - start for start, end in zip(sums, sums[window:], strict=False)) / window
        margins[name] = 10 * math.log10(loudest / (music + gun))
    assert len(margins) == 7
    assert min(margins.values()) >= 3, margins


def test_a_warning_is_not_dropped_in_a_noisy_fight(user):
    audio = user.app.audio
    for name in 2 * ("big_kill", "blast", "dive", "finale", "ship_lost", "beam", "life", "arrival"):
        audio.play(name, "invaders")
    audio.play(Cue.CHARGE, "invaders")
    assert audio._sounds["invaders", Cue.CHARGE].get_num_channels() == 1


def strength_at(samples, hertz):
    turn = math.tau * hertz / RATE
    return abs(
        sum(
            each * complex(math.cos(turn * n), math.sin(turn * n)) for n, each in enumerate(samples)
        )
    )


def test_a_kills_pitch_rises_with_the_chain(user):
    notes, pitches = [262 * 2 ** (step / 12) for step in range(36)], []
    for links in (0, 12, 48, 120, 1000):
        world = battle("ggg")
        one(world).score.links = links
        (kill,) = [event for event in shoot(world) if isinstance(event, Killed)]
        samples = effect(choose_sound(kill))[: RATE // 8]
        pitches.append(max(notes, key=lambda hertz: strength_at(samples, hertz)))
    assert pitches == sorted(set(pitches))
    assert pitches[-1] / pitches[0] == pytest.approx(6.7, abs=0.1)
