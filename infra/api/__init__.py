"""What every app's HTTP API shares: formats, errors, paging and its OpenAPI description."""
