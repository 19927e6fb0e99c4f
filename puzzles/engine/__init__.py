"""What a puzzle is, and its rules: immutable values and pure functions on top of `games.engine`."""
