"""Measures the supply of deals on throw-away sites with default settings."""
