"""The Classes screen, which shows the games' class tree and how Python finds each method."""
