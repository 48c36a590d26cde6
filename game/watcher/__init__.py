"""Runs a student's own function in a process of its own, and makes a film of what it does."""
