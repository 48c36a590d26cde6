"""The code that makes new Rectangula puzzles. Start reading at `generator.py`."""
