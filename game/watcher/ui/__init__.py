"""The screen on which a student's search is played."""
