"""A player's past games: listing and export."""
