"""The one set of widgets. Each works by mouse, by keyboard and by gamepad."""
