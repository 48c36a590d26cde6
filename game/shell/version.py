"""The one place that has the version."""

VERSION = "3.0.0"
