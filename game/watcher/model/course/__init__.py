"""The two assignments of the course: the classes and functions to write, and their tests."""
