"""How people get in: as a guest, by invitation, or with a printed login slip."""
