"""Settings, routes and the processes that make a site."""

__version__ = "1.2.0"
