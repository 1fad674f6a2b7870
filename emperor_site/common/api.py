"""What the API's routes share: refusals in one shape, rate limits, and strict fields.

The fields take only their own JSON type, where Django REST framework's would convert.
"""

from typing import Any

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, JsonResponse
from django.utils.functional import lazystr
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, serializers
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle

from . import limits, refusals
from .addresses import address_of


class RefusalSerializer(serializers.Serializer[Any]):
    """A request that was refused, and changed nothing."""

    code = serializers.CharField(help_text="For code, such as `illegal_move`.")
    message = serializers.CharField(help_text="For people.")
    retry_after = serializers.IntegerField(required=False, help_text="Seconds, if rate-limited.")
    busy = serializers.BooleanField(required=False, help_text="If it is for others' requests.")

    def get_fields(self) -> dict[str, Any]:
        # `fields` is an attribute of every serializer, so it cannot be declared like the others.
        messages = serializers.ListField(child=serializers.CharField())
        return {
            **super().get_fields(),
            "fields": serializers.DictField(child=messages, required=False),
        }


def answers(shape: Any, status: int | tuple[int, str] = 200) -> dict[Any, Any]:
    """A route's responses, for the schema."""
    return {status: shape, "4XX": RefusalSerializer, 503: RefusalSerializer}


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    if (refusal := _as_refusal(error)) is None:
        return None
    return Response(refusal.as_json(), status=refusal.status, headers=refusal.headers)


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    hint = _("There is no such route. Routes end in a slash.")
    return refusals.NotFound(None if request.path.endswith("/") else hint).as_response()


def _as_refusal(error: Exception) -> refusals.Refusal | None:
    match error:
        case refusals.Refusal():
            return error
        case exceptions.NotAuthenticated():
            return refusals.NotSignedIn()
        case exceptions.AuthenticationFailed():
            return refusals.BadCredentials(lazystr(error))
        case exceptions.PermissionDenied():
            return refusals.NotAllowed(lazystr(error))
        case exceptions.MethodNotAllowed():
            return refusals.WrongMethod(lazystr(error))
        case exceptions.APIException() | BadRequest() | SuspiciousOperation():
            return refusals.Invalid(lazystr(error))
    return None


def _texts(errors: Any) -> list[str]:
    """A field's errors. Those of a nested object begin with the names of its own fields."""
    if isinstance(errors, dict):
        return [f"{name}: {text}" for name, inner in errors.items() for text in _texts(inner)]
    return list(map(str, errors))


class Writes(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        if request.method not in SAFE_METHODS and request.user.is_authenticated:
            limits.WRITES.spend(request.user.pk)
        return True


class CostlyReads(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        limits.COSTLY_READS.spend_for(request.user.pk, address_of(request))
        return True


class Boolean(serializers.BooleanField):
    default_error_messages = {"invalid": _("Must be true or false.")}

    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class Integer(serializers.IntegerField):
    default_error_messages = {"invalid": _("Must be a whole number.")}

    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return data


class Text(serializers.CharField):
    default_error_messages = {"invalid": _("Must be text.")}

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Choice(serializers.ChoiceField):
    """One of some words, in any letter case."""

    def to_internal_value(self, data: Any) -> str:
        word = data.strip().lower() if isinstance(data, str) else None
        if word is None or word not in self.choices:
            text = _("Must be one of: %(choices)s.")
            raise serializers.ValidationError(text % {"choices": ", ".join(self.choices)})
        return word


def validated_query(shape: type[serializers.Serializer[Any]], request: Request) -> dict[str, Any]:
    """Spaces around a parameter are ignored, and an empty one counts as not given."""
    given = {name: request.query_params.get(name, "").strip() for name in request.query_params}
    return validated(shape, {name: value for name, value in given.items() if value})


def validated(shape: type[serializers.Serializer[Any]], data: Any) -> dict[str, Any]:
    """Raises Invalid, which a page can show as well as the API."""
    serializer = shape(data=data)
    if not serializer.is_valid():
        raise refusals.Invalid.of_fields({str(k): _texts(v) for k, v in serializer.errors.items()})
    return dict(serializer.validated_data)
