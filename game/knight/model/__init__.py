"""The knight's tour as it is played: attempts, advice and words."""
