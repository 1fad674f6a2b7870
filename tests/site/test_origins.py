"""What a page of another origin, or a local file, may read."""

import pytest

from emperor_site.common import limits
from tests.people import ok, refusal

ALLOWED = "Access-Control-Allow-Origin"
ELSEWHERE = ["http://elsewhere.example", "http://testserver:8001", "null"]


@pytest.mark.parametrize(
    ("path", "status"),
    [("races/", 200), ("races/?status=x", 400), ("me/races/", 401), ("nowhere", 404)],
)
def test_any_origin_may_read_an_answer_to_a_visitor(visitor, path, status):
    response = visitor.client.get(f"/api/v1/{path}", headers={"Origin": "null"})

    assert (response.status_code, response[ALLOWED]) == (status, "*")
    assert {"Authorization", "Cookie"} <= set(response["Vary"].split(", "))
    assert "Access-Control-Allow-Credentials" not in response


def test_any_origin_may_read_that_it_asks_too_often(visitor, throttled, monkeypatch):
    throttled(limits.REQUESTS)
    monkeypatch.setattr(limits.REQUESTS, "burst", 0)

    response = visitor.get("races/")

    assert (response.status_code, response[ALLOWED]) == (429, "*")


def test_any_origin_may_read_that_a_record_is_unchanged(ada, visitor):
    ada.do("resign", code := ada.start())
    etag = visitor.get(f"races/{code}/record/")["ETag"]

    response = visitor.client.get(f"/api/v1/races/{code}/record/", headers={"If-None-Match": etag})

    assert (response.status_code, response[ALLOWED]) == (304, "*")


def test_no_other_origin_may_read_a_page_a_write_or_an_answer_to_credentials(ada, member, visitor):
    responses = [
        visitor.client.get("/"),
        visitor.client.get("/api/v1/docs/"),
        visitor.post("guests/", name="Sam"),
        ada.get("races/"),
        member.get("/api/v1/races/"),
    ]

    assert [(one.status_code, one.get(ALLOWED)) for one in responses] == [
        (200, None),
        (200, None),
        (201, None),
        (200, None),
        (200, None),
    ]


def test_a_name_that_is_not_the_sites_gets_nothing(visitor):
    response = visitor.client.get("/api/v1/races/", headers={"Host": "rebound.example"})

    assert (response.status_code, response.get(ALLOWED)) == (400, None)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://testserver"}, 200),
        ({"Sec-Fetch-Site": "same-origin"}, 200),
        ({"Sec-Fetch-Site": "none"}, 200),
        *(({"Origin": origin}, 401) for origin in ELSEWHERE),
        ({"Sec-Fetch-Site": "same-site"}, 401),
        ({"Sec-Fetch-Site": "cross-site"}, 401),
    ],
)
def test_a_cookie_signs_a_read_in_only_from_our_own_origin(member, headers, status):
    assert member.get("/api/v1/me/races/", headers=headers).status_code == status


@pytest.mark.parametrize("origin", ELSEWHERE)
def test_a_write_with_a_cookie_from_another_origin_is_refused(member, origin):
    member.handler.enforce_csrf_checks = True
    member.cookies["csrftoken"] = token = "t" * 32

    def host(origin):
        headers = {"Origin": origin, "X-CSRFToken": token}
        return member.post("/api/v1/races/", {}, "application/json", headers=headers)

    assert refusal(host(origin)) == (403, "not_allowed")
    assert host("http://testserver").status_code == 201


def test_a_token_counts_from_any_origin(site, ada):
    code = ada.start()

    assert ok(ada.client.get("/api/v1/me/races/", headers={"Origin": "null"}))["results"]
    assert site.connect(ada, code, Origin="null").frames[0]["you"] == "ada"


def test_another_origin_gets_an_events_public_view_and_no_inbox(site, ada, member):
    code = ok(ada.post("events/", name="Club night"))["code"]
    headers = {"Cookie": f"sessionid={member.session.session_key}", "Origin": "null"}

    event = site.open(f"/ws/v1/events/{code}/", headers).receive()
    inbox = site.open("/ws/v1/me/inbox/", headers)

    assert (event["name"], event["you"]) == ("Club night", None)
    assert inbox.answers(2) == [("not_signed_in", None), (4401, None)]
