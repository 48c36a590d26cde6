"""Finds a bug by asking the student whether smaller calls gave the right answer."""
