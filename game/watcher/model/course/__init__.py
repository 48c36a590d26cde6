"""The two assignments of the course: their parts, and the test cases for each part."""
