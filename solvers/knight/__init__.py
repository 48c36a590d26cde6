"""The knight's tour: which tours exist, and two searches for one."""
