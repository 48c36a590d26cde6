"""The screens and panels that replay a student's program, one step at a time."""
