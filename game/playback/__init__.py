"""The code that records a search, plays it on screen step by step, and saves it as a GIF."""
