"""The screens and panels that play a student's program as a film."""
