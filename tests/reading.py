"""Reading a page as its scripts would."""

import json
import re


def snapshot_in(response):
    return json.loads(re.search(r'<script id="snapshot"[^>]*>(.*?)</script>', response.text)[1])


def cards_in(response):
    return set(re.findall(r'"([A2-9TJQK][CDHS])"', response.text))


def links_in(response):
    return re.findall(r'<a [^>]*href="([^"]*)"', response.text)
