"""Lets a form use the site's own checks, which raise a `Problem`."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError

from infra.problems import Problem


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise ValidationError(problem.message, problem.code) from None
