"""Trains the networks that guide the solver. See docs/solver.md."""
