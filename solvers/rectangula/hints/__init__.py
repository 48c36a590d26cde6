"""Reasoning as a person does it: hints, and the grade of a board."""
