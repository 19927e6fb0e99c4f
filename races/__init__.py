"""Live races: rooms, quick match, ghosts and ratings."""
