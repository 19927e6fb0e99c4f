"""Bots that fill an empty site, through the same actions as people."""
