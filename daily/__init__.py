"""The daily challenge: one deal per mode and day, one ranked attempt per player."""
