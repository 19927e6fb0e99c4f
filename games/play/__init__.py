"""The changes to a game: starting it, storing and replaying its log, and ending it."""
