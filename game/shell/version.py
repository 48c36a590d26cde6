"""The one place that has the version."""

VERSION = "2.0.0"
