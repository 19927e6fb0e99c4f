"""Clubs and who belongs to them. Their boards and seasons are in `leaderboards`."""
