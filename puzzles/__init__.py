"""Puzzles: a table, a goal and a limit on moves. `engine/` and `mining/` use no Django."""
