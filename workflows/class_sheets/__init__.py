"""Turns a teacher's list into accounts in a club: `reading`, then `matching`, then `enrolling`."""
