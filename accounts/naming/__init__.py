"""The rules for handles and display names, and which of them to show."""
