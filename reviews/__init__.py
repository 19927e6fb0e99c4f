"""Reviews of finished games, and the solver's answers during practice games."""
