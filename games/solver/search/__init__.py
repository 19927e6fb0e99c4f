"""The compiled core of the solver: piles, tables, their cost, and the searches."""
