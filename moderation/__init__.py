"""What keeps a public site decent: blocked words, and the operator's own pages."""
