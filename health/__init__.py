"""What the admin's status page knows: how background work last went, and the checks that it runs."""
