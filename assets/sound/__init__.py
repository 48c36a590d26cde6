"""The tools that make the sound effects and music. After a change, run `python -m assets.sound`."""
