"""Finds a bug by asking the student whether smaller calls are right."""
