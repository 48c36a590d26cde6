"""The code that runs in the child process. The watcher runs a student's code nowhere else."""
