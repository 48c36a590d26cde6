"""The Classes screen and its lesson."""
