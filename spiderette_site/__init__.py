"""Settings, routes and the processes that make a site."""
