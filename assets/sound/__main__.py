"""The script that writes the sound files. It needs the `sound` extra, for the OGG encoder."""

import soundfile

from assets.sound.effects import folder_of, make_effects
from assets.sound.scores import PARTS, make_tones, measure_seconds
from assets.sound.synthesiser import RATE, mix
from game.engine.content import ASSETS, read_asset_tables

for name, tones in make_effects().items():
    soundfile.write(ASSETS / folder_of(name) / "sounds" / f"{name}.wav", mix(tones), RATE)

for name, score in read_asset_tables("invaders", "music.toml").items():
    samples = mix(
        [tone for part in PARTS for tone in make_tones(score, part)], measure_seconds(score)
    )
    with soundfile.SoundFile(ASSETS / "invaders" / "music" / f"{name}.ogg", "w", RATE, 1) as file:
        # Write one second at a time, because the encoder crashes on one long block.
        for start in range(0, len(samples), RATE):
            file.write(samples[start : start + RATE])
