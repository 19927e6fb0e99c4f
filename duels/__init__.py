"""Duels: two players on one fresh deal, each playing whenever they like before a deadline."""
