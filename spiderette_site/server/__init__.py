"""The web process: its server, request guards, static files and child processes."""
