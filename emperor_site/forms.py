from collections.abc import Mapping

from django import forms

from .refusals import Refusal


def show_refusal(form: forms.BaseForm, refusal: Refusal, renamed: Mapping[str, str] = {}) -> None:
    """Put each of a refusal's causes by its field, or else above the form."""
    for name, messages in refusal.fields.items():
        field = renamed.get(name, name)
        form.add_error(field if field in form.fields else None, forms.ValidationError(messages))
    if not refusal.fields:
        form.add_error(None, refusal.message)
