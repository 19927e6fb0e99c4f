from django.dispatch import Signal

game_changed = Signal()
"""`game` ended, or was voided or restored. Sent inside that transaction, with the deal's row locked,
so receivers for one deal take turns and a win commits together with its result."""
