import json

from emperor_site import static_files


def test_the_pages_are_built_from_todays_sources():
    assert static_files.changed_since_built() == [], "Run `make pages`."


def test_a_source_that_has_changed_or_gone_is_named(tmp_path, monkeypatch):
    (tmp_path / "same.js").write_text("")
    (tmp_path / "changed.js").write_text("let a;")
    empty = "e3b0c44298fc"
    sources = tmp_path / "sources.json"
    sources.write_text(json.dumps(dict.fromkeys(["same.js", "changed.js", "gone.js"], empty)))
    monkeypatch.setattr(static_files, "_ROOT", tmp_path)
    monkeypatch.setattr(static_files, "_SOURCES", sources)

    assert static_files.changed_since_built() == ["changed.js", "gone.js"]
