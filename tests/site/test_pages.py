import re

import pytest
from django.test import Client

from games.races import front_page

PAGES = {
    "/": "Solitaire, as a race",
    "/new/": "New race",
    "/solo/": "Play solo",
    "/rules/": "How to play",
    "/privacy/": "What this site keeps",
    "/accounts/login/": "Sign in",
    "/accounts/signup/": "Sign up",
    "/accounts/password/": "Change password",
}


def heading(response):
    return response.status_code, re.search("<h1>(.*?)</h1>", response.text)[1]


@pytest.mark.parametrize("path", PAGES)
def test_each_page_has_its_heading(member, path):
    assert heading(member.get(path)) == (200, PAGES[path])


def test_no_page_has_inline_script_or_style(member, ada):
    inline = re.compile(r'<style|\sstyle=|\son\w+=|<script(?![^>]*(src=|"application/json"))')
    paths = [*PAGES, f"/r/{ada.host()}/"]
    assert [path for path in paths if inline.search(member.get(path).text)] == []


def test_the_account_pages_pass_the_destination_to_one_another(client, db):
    page = client.get("/accounts/login/?next=/new/").text
    assert 'href="/accounts/signup/?next=/new/"' in page
    assert 'href="/accounts/guest/?next=/new/"' in page
    assert heading(client.get("/accounts/guest/?next=/new/")) == (200, "Play as a guest")


@pytest.mark.parametrize("path", ["/nowhere/", "/r/k7m2q9xw4t/", "/r/%00/"])
def test_an_unknown_address_says_so(client, db, path):
    assert heading(client.get(path)) == (404, "There is nothing at this address")


def test_pages_that_name_no_icon_get_the_sites(client):
    assert client.get("/favicon.ico").url == "/static/site/crown.svg"


def test_a_form_without_its_token_says_what_to_do(db):
    response = Client(enforce_csrf_checks=True).post("/solo/")
    assert heading(response) == (403, "That form has expired")


def test_a_form_that_lacks_its_hidden_fields_is_refused_by_their_names(member, ada):
    response = member.post(f"/r/{ada.start()}/practice/", follow=True)
    assert "seq: This field is required." in response.text


def test_an_unknown_host_name_points_to_the_setting(client):
    response = client.get("/", headers={"Host": "cards.example"})
    assert response.status_code == 400
    assert "EMPEROR_URL" in response.text


def test_a_fault_in_the_server_gets_a_page_too(monkeypatch):
    monkeypatch.delattr(front_page, "listed_races")
    response = Client(raise_request_exception=False).get("/")
    assert heading(response) == (500, "Something went wrong on the server")
