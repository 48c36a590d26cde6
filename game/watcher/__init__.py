"""A student's program: recording it, testing it, and explaining what is wrong with it."""
