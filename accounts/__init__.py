"""Players, guests and their credentials."""
