"""The smart search for a solution. Start reading at `search.py`."""
