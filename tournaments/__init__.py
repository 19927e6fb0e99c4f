"""Tournaments: up to 2,000 players over up to 12 rounds, each on one fresh deal."""
