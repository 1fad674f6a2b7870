"""What kind of request or response this is."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, QueryDict

View = Callable[[HttpRequest], HttpResponse]


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def takes_gzip(request: HttpRequest) -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "")


def is_page(response: HttpResponse) -> bool:
    return response.get("Content-Type", "").startswith("text/html")


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike with `request.POST or None`, an empty POST binds the form."""
    return request.POST if request.method == "POST" else None
