"""A search as a film: recording it, playing it back, and saving it."""
