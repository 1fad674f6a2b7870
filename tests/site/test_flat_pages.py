import re

import pytest
from django.contrib import admin as django_admin
from django.contrib.flatpages.models import FlatPage
from django.contrib.sites.models import Site
from django.test import Client

from tests.text import main_of, words

PAGES = "/admin/flatpages/flatpage/"


def write(admin, url, content="Be kind.", title="Ours"):
    return admin.post(f"{PAGES}add/?url={url}", {"url": url, "title": title, "content": content})


def footer(client, path="/accounts/login/"):
    return words(re.search('<footer class="site-footer".*?</footer>', client.get(path).text)[0])


def test_the_footer_links_to_a_page_once_it_is_written(admin, client):
    assert (footer(client), client.get("/contact/").status_code) == ("Privacy", 404)

    for url in ("/contact/", "/house-rules/"):
        write(admin, url)

    assert footer(client, "/") == "House rules Contact Privacy"
    assert words(main_of(client.get("/house-rules/"))) == "Ours Be kind."


def test_the_privacy_page_starts_from_the_sites_own_account(admin, client):
    before = words(main_of(client.get("/privacy/")))
    draft = admin.get(f"{PAGES}add/?url=/privacy/").context["adminform"].form.initial

    write(admin, "/privacy/", f"{draft['content']}\n\nAsk the head.", draft["title"])

    assert "for 30 days" in before
    assert words(main_of(client.get("/privacy/"))) == f"{before} Ask the head."


def test_a_page_is_markdown_and_never_html(admin, client):
    write(admin, "/contact/", "<form> **Us**\n<us@example.org> [x](javascript:1)", "<i>Hi")

    page = main_of(client.get("/contact/"))

    assert "<h1>&lt;i&gt;Hi</h1>" in page
    assert '&lt;form&gt; <strong>Us</strong><br />\n<a href="mailto:us@example.org">' in page
    assert 'href="javascript' not in page


def test_a_page_cannot_be_written_twice(admin):
    write(admin, "/contact/")

    assert "Someone has just written this page" in write(admin, "/contact/", "Other").text
    assert FlatPage.objects.get().content == "Be kind."


def test_a_private_site_shows_strangers_only_its_privacy_page(admin, settings):
    settings.PRIVATE = True
    write(admin, "/contact/")

    assert (footer(Client()), footer(admin)) == ("Privacy", "Contact Privacy")
    assert "Only members can open" in Client().get("/privacy/").text


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1:8000"])
def test_pages_work_under_any_host_name(admin, settings, host):
    settings.ALLOWED_HOSTS = ["testserver", "localhost", "127.0.0.1"]
    write(admin, "/contact/")

    assert Client(headers={"Host": host}).get("/contact/").status_code == 200
    assert Site.objects.get().domain != "example.com"


def test_no_link_of_the_admin_is_made_from_the_sites_row():
    """Django's own "View on site" would lead to that row's domain."""
    for model, page in django_admin.site._registry.items():
        assert not (hasattr(model, "get_absolute_url") and page.view_on_site is True), model
