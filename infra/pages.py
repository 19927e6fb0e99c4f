"""Cuts a long list into numbered pages. Queries use this, so that the worker need not load the API."""

PAGE_SIZE = 50


def page_slice(number: int, length: int = PAGE_SIZE) -> slice:
    return slice((number - 1) * length, number * length)
