"""What is known about a student's program, computed from the recording of its run."""
