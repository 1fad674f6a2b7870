"""JSON: a socket's frame or a request's body on its way in, and times on their way out."""

import json
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import IO, Any, NoReturn

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from .refusals import Invalid

Json = dict[str, Any]

# What some clients send when they are given no body: a multipart form's closing boundary alone.
_EMPTY_FORM = re.compile(rb"--\S{1,70}--")


def parse_object(content: str | bytes) -> Json:
    """One JSON object. Raises Invalid for anything else."""
    try:
        data = json.loads(content, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        raise Invalid(_("That is not JSON: %(error)s."), error=error) from None
    except UnicodeDecodeError:
        raise Invalid(_("That is not text in UTF-8.")) from None
    except ValueError:
        raise Invalid(_("A number in that JSON is too long.")) from None
    except RecursionError:
        raise Invalid(_("That JSON is nested too deeply.")) from None
    if not isinstance(data, dict):
        raise Invalid(_("Send one JSON object, in braces."))
    return data


def _refuse_constant(name: str) -> NoReturn:
    raise Invalid(_("%(word)s is not a number in JSON."), word=name)


class JSONObjectParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[Any], *args: Any, **kwargs: Any) -> Json:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        content = stream.read(limit + 1)
        if len(content) > limit:
            raise Invalid(_("A body may be at most %(size)d KiB."), size=limit // 1024)
        return {} if _EMPTY_FORM.fullmatch(content.strip()) else parse_object(content)


class AlwaysJSON(BaseContentNegotiation):
    """Whatever the request's Content-Type and Accept headers say."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def moment(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
