from django.utils.formats import number_format
from django.utils.functional import lazy
from django.utils.translation import get_language


def _grouped(number: int) -> str:
    """10,000 or 10.000. With no language it is English, as the migrations have it."""
    return number_format(number, force_grouping=True) if get_language() else f"{number:,}"


grouped_lazy = lazy(_grouped, str)
