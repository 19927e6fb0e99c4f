"""Hints that know only what the player has seen, on the engine alone."""

from games.hints.advice import hint

__all__ = ["hint"]
