"""The docs that the site serves."""

import re
import tomllib
from pathlib import Path
from urllib.parse import urldefrag, urljoin

import pytest

from emperor_site.docs import PAGES, to_document
from tests.reading import links_in

CHECKOUT = Path(__file__).parents[2]
GUIDE = "/docs/api/"


def ids_in(response):
    return re.findall(r' id="([^"]+)"', response.text)


def test_the_guide_is_in_english_and_lists_its_sections(client, db):
    page = client.get("/docs/", follow=True)

    assert page.redirect_chain == [(GUIDE, 302)]
    assert '<article class="prose" lang="en" dir="ltr"><h1 id="api">API</h1>' in page.text
    assert '<li><a href="#the-socket">The socket</a></li>' in page.text


def test_the_guides_command_names_the_site_that_serves_it(client, db, settings):
    settings.PUBLIC_URL = "https://cards.example.net"

    assert "uv run example.py https://cards.example.net/ robo" in client.get(GUIDE).text


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_to_a_page_and_to_one_place_on_it(client, db, name):
    path = f"/docs/{name}/"
    page = client.get(path)
    links = {urldefrag(urljoin(path, link)) for link in links_in(page) if "://" not in link}
    targets = {url: client.get(url) for url in {url for url, _ in links}}

    assert [url for url, target in targets.items() if target.status_code != 200] == []
    assert [(url, at) for url, at in links if at and ids_in(targets[url]).count(at) != 1] == []
    assert " style=" not in page.text  # which the content security policy would refuse


@pytest.mark.parametrize("file", ["example.py", "overlay.html"])
def test_an_example_is_downloaded_from_the_guide(client, db, file):
    example = client.get(f"/docs/{file}")

    assert f"/docs/{file}" in links_in(client.get(GUIDE))
    assert example["Content-Disposition"] == f'attachment; filename="{file}"'
    assert example.content == (CHECKOUT / "docs" / file).read_bytes()


@pytest.mark.parametrize(("name", "file"), [("playing", "phones.png"), ("tournaments", "hall.png")])
def test_a_pages_picture_is_served(client, db, name, file):
    picture = client.get(f"/docs/pictures/{file}")

    assert f'<img src="/docs/pictures/{file}"' in client.get(f"/docs/{name}/").text
    assert picture["Content-Type"] == "image/png"
    assert picture.content == (CHECKOUT / "docs" / "pictures" / file).read_bytes()


@pytest.mark.parametrize("path", ["/", "/accounts/", "/api/v1/docs/"])
def test_the_guide_is_linked_from_where_a_programmer_looks(member, path):
    assert GUIDE in links_in(member.get(path))


@pytest.mark.parametrize("path", ["/docs/admins/", "/docs/race.png", "/docs/pictures/report.png"])
def test_no_other_file_is_served(client, db, path):
    assert client.get(path).status_code == 404


def test_a_link_to_a_file_that_is_not_served_keeps_only_its_words():
    text = (
        "[Moves](rules.md#moves), [backups](backups.md#upgrades), [Preact](https://preactjs.com/)"
    )

    assert to_document(text).html == (
        '<p><a href="/docs/rules/#moves">Moves</a>, backups, '
        '<a href="https://preactjs.com/">Preact</a></p>\n'
    )


def test_headings_get_the_anchors_that_github_gives_them():
    document = to_document("# Top\n## A race's `seed`\n### Below\n## Chat\n## Chat")

    assert document.sections == [
        ("a-races-seed", "A race's seed"),
        ("chat", "Chat"),
        ("chat-1", "Chat"),
    ]


def test_each_cell_names_its_column():
    html = to_document("| A | B |\n|-|-|\n| 1 | 2 |\n| 3 | |\n\n| `C` |\n|-|\n| 5 |").html

    assert re.findall('data-label="(.*?)"', html) == ["A", "B", "A", "B", "C"]


def test_the_docker_image_is_built_from_all_that_the_wheel_holds():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    let_in = re.findall("^!(.+)", (CHECKOUT / ".dockerignore").read_text(), re.MULTILINE)

    assert "docs" in packages
    assert set(packages) <= set(let_in)
