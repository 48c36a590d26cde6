"""Saves and settings: one store, and the documents that it keeps."""
