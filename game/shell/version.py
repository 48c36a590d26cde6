"""The version number of the app."""

VERSION = "3.0.0"
