"""The smart search for a tour. `search.py` is the way in."""
