"""What every game stands on. It knows none of them."""
