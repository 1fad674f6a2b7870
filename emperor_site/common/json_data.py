"""JSON: a socket's frame or a request's body on its way in, and times on their way out."""

import json
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import IO, Any, NoReturn

from django.conf import settings
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from .refusals import Invalid

Json = dict[str, Any]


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


class JSONObjectParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        content = stream.read(limit + 1)
        if len(content) > limit:
            raise Invalid(f"A body may be at most {limit // 1024} KiB.")
        return parse_object(content)


class AlwaysJSON(BaseContentNegotiation):
    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def moment(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
