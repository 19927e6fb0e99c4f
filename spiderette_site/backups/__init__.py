"""A whole site in one file that either database can read.

The file is gzipped JSON Lines: a `Header`; then for each table a `Heading`, followed by its rows as
arrays. The header names the migrations that had run, so a later release rebuilds those very tables,
fills them, and migrates on from there.
"""
