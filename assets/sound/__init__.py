"""Makes the sound effects and the music. After a change, run `python -m assets.sound`."""
