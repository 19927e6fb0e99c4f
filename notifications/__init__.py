"""The inbox, web push and chat webhooks. Each app words its own notifications, in its `news.py`."""
