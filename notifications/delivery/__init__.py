"""Calls other servers: the queue of deliveries, and the process that sends them."""
