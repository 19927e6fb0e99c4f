"""Starting a game, its log and state, and its ending."""
