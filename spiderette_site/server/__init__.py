"""The web process: Daphne, request guards, static files and the child worker."""
