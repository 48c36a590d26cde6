"""Recordings of searches, and how they are played back."""
