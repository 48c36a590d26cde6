"""What a student's search did, worked out from its variables."""
