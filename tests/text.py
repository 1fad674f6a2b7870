"""Reading a page as a person would."""

import html
import re

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User


def browser_of(person):
    client = Client()
    client.force_login(User.objects.get(username_key=person.player))
    return client


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def _markup_of(response, name):
    return re.search(f'<section id="{name}".*?</section>', response.text, re.S)[0]


def section(response, name):
    return words(_markup_of(response, name))


def table_in(response, section=None):
    markup = _markup_of(response, section) if section else response.text
    body = "".join(re.findall("<tbody>.*?</tbody>", markup, re.S))
    return [words(row) for row in re.findall("<tr.*?</tr>", body, re.S)]


def queries_for(client, path):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)


def main_of(page):
    return page.text[page.text.index("<main") : page.text.index("</main>")]
