"""What the solver can tell a player about their game."""
