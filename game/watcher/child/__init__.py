"""What runs inside a student's process. Nothing else ever runs their code."""
