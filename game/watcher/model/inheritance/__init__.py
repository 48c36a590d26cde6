"""Inheritance in a student's program: how methods are looked up, and the common mistakes."""
