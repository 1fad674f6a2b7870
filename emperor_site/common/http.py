"""What kind of request or response this is."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, QueryDict

View = Callable[[HttpRequest], HttpResponse]


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def plain_or_gzipped(request: HttpRequest, plain: bytes, gzipped: bytes, kind: str) -> HttpResponse:
    """For content that is compressed once, and sent many times."""
    headers = {"Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(gzipped, kind, headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(plain, kind, headers=headers)


def is_page(response: HttpResponse) -> bool:
    return response.get("Content-Type", "").startswith("text/html")


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike with `request.POST or None`, an empty POST binds the form."""
    return request.POST if request.method == "POST" else None
