"""Reading a page as its scripts would."""

import io
import json
import re
from zipfile import ZipFile

from asgiref.sync import async_to_sync


def data_in(response, name):
    return json.loads(re.search(f'<script id="{name}"[^>]*>(.*?)</script>', response.text)[1])


def snapshot_in(response):
    return data_in(response, "snapshot")


def cards_in(response):
    return set(re.findall(r'"([A2-9TJQK][CDHS])"', response.text))


def links_in(response):
    return re.findall(r'<a [^>]*href="([^"]*)"', response.text)


@async_to_sync
async def streamed(response):
    return b"".join([chunk async for chunk in response.streaming_content])


def download(client):
    """The data of whoever is signed in."""
    return ZipFile(io.BytesIO(streamed(client.get("/accounts/games.zip"))))
