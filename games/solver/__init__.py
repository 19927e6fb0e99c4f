"""The solver. Nothing is imported here, so that web processes never load Numba."""
