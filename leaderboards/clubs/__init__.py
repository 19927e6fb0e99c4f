"""Clubs' daily boards and seasons, and the other tables on their pages."""
