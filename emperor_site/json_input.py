"""JSON from outside: a request's body, or a socket's frame."""

import json
from typing import Any, NoReturn

from .refusals import Invalid


def parse_object(content: str | bytes) -> dict[str, Any]:
    """One JSON object, with or without a BOM. Raises Invalid for anything else."""
    try:
        if isinstance(content, bytes):
            content = content.decode(json.detect_encoding(content))
        data = _decoder.decode(content.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        raise Invalid(f"That is not JSON: {error}.") from None
    except UnicodeDecodeError:
        raise Invalid("That is not text in UTF-8.") from None
    except ValueError:
        raise Invalid("A number in that JSON is too long.") from None
    except RecursionError:
        raise Invalid("That JSON is nested too deeply.") from None
    if not isinstance(data, dict):
        raise Invalid("Send one JSON object, in braces.")
    return data


def _refuse_constant(name: str) -> NoReturn:
    raise Invalid(f"{name} is not a number in JSON.")


_decoder = json.JSONDecoder(parse_constant=_refuse_constant)
