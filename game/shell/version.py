"""The version number of the app."""

VERSION = "4.0.0"
