"""Races against a recording: ghosts, bots and challenge links."""
