"""The compiled core of the player: the search for plans, and the network that judges them."""
