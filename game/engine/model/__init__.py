"""What happens in each game. No pygame, no clock and no files."""
