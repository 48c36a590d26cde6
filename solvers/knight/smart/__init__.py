"""The smart search for a tour. Start reading at `search.py`."""
