"""The starting and ending of the child process in which a student's code runs."""
