"""Rankings, derived from finished games."""
