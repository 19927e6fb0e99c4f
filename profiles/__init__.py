"""A player's statistics, derived from their games and ratings."""
