"""Overrides of Django's formats, by language."""
