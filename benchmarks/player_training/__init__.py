"""Trains the networks of the player who sees only the table."""
