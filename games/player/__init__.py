"""A player who sees only the table. None of its modules is imported here, as most of them load Numba."""
