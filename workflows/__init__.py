"""Changes that cross apps. Each is one function, which reads top to bottom."""
