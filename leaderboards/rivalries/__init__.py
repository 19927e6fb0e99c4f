"""How two players have done against each other, in duels, races and dailies."""
