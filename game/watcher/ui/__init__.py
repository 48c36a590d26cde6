"""The screens and panels that replay a student's program, line by line."""
