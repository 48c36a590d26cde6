"""What the three puzzles share: attempts and their shelf, levels, and the playing screen."""
