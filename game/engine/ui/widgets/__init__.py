"""The widgets that all screens use. Each works with a mouse, a keyboard and a gamepad."""
