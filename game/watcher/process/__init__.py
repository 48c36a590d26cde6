"""Starting and ending the process in which a student's code runs."""
