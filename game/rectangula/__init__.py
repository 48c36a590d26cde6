"""Rectangula."""
