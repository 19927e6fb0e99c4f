"""Everything in a database, read through today's models and so independently of a backup."""

from pprint import pformat

from django.apps import apps


def contents():
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label: sorted(map(pformat, model._base_manager.values_list())) for model in models}
