"""What keeps a public site decent: reports and flags, blocked words, and the operator's own pages."""
