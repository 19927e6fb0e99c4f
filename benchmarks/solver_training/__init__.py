"""Trains the networks that guide the solver. See docs/architecture/solver.md."""
