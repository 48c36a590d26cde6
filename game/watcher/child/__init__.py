"""The code that runs in the child process. A student's code is never run anywhere else."""
