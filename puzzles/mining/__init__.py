"""Finds puzzles and proves their par. It loads Numba, so no web process may import it."""
