"""The smart search for a solution. `search.py` is the way in."""
