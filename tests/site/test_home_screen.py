from pathlib import Path

from django.contrib.staticfiles import finders


def test_the_manifest_names_icons_of_the_sizes_that_it_says(client):
    manifest = client.get("/manifest.webmanifest").json()

    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        png = Path(finders.find(icon["src"].removeprefix("/static/"))).read_bytes()
        assert f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}" == icon["sizes"]
