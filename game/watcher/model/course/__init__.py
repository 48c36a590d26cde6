"""The two assignments of the course: their parts, and the cases on which each is tested."""
