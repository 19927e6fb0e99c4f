"""What the apps above need to hear about players. Each is sent inside the transaction."""

from django.dispatch import Signal

player_changed = Signal()
"""`player` signed up from being a guest, or was renamed, banned, unbanned or deleted."""

guest_merging = Signal()
"""`guest` logged in to `account`. Receivers hand over what the guest owns; then the guest is deleted."""

player_leaving = Signal()
"""`player` deleted their account, or is a stale guest. Receivers drop what concerns nobody else."""
