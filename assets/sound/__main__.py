"""Writes the sound files. It needs the `sound` extra, for the OGG encoder."""

import soundfile

from assets.sound.effects import effects, folder_of
from assets.sound.scores import PARTS, seconds_of, tones_of
from assets.sound.synthesiser import RATE, mix
from game.engine.content import ASSETS, asset_tables

for name, tones in effects().items():
    soundfile.write(ASSETS / folder_of(name) / "sounds" / f"{name}.wav", mix(tones), RATE)

for name, score in asset_tables("invaders", "music.toml").items():
    samples = mix([tone for part in PARTS for tone in tones_of(score, part)], seconds_of(score))
    with soundfile.SoundFile(ASSETS / "invaders" / "music" / f"{name}.ogg", "w", RATE, 1) as file:
        for start in range(0, len(samples), RATE):  # the encoder crashes on one long block
            file.write(samples[start : start + RATE])
