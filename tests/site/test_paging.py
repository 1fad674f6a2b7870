from base64 import b64encode

import pytest

from emperor_site.common import paging
from tests.people import ok, refusal


def test_next_leads_on_at_the_public_address_and_new_rows_shift_no_page(
    ada, visitor, settings, monkeypatch
):
    monkeypatch.setattr(paging, "PAGE_SIZE", 1)
    settings.PUBLIC_URL = "https://cards.example.org"
    older, _ = ada.host(listed=True), ada.host(listed=True)

    link = ok(visitor.get("races/", status="lobby"))["next"]
    ada.host(listed=True)

    assert link.startswith("https://cards.example.org/api/v1/races/?")
    assert link.endswith("&status=lobby")
    page = ok(visitor.client.get(link))
    assert ([race["code"] for race in page["results"]], page["next"]) == ([older], None)


@pytest.mark.parametrize("cursor", ["9", "é", b64encode(b"p=soon").decode()])
def test_a_cursor_that_no_link_gave_is_refused_by_name(visitor, cursor):
    response = visitor.get("races/", cursor=cursor)

    assert (refusal(response), list(response.json()["fields"])) == ((400, "invalid"), ["cursor"])
