"""Attempts, levels and pieces."""
