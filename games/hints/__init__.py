"""Hints, which use only what the player has seen and import only the engine."""

from games.hints.choosing import hint

__all__ = ["hint"]
