"""The code that records a search, plays it back on screen as a *film*, and saves it as a GIF."""
