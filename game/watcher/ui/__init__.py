"""The screen on which a student's program is played."""
