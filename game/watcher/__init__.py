"""The watcher, which records a student's program, tests it, and explains what is wrong with it."""
