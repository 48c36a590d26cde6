"""The knight's tour: its rules, which tours exist, and three searches for a tour."""
