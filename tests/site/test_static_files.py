import pytest

from emperor_site.static_files import joined, trimmed


def test_lines_of_comment_are_emptied_and_the_others_keep_their_numbers():
    code = "/**\n * One.\n */\nlet a;\n  // Two.\n  /* Three. */\nlet b;\n"
    assert trimmed("a.js", code) == "\n\n\nlet a;\n\n\nlet b;\n"


@pytest.mark.parametrize(
    ("name", "code", "kept"),
    [
        ("a.js", "f(/** @type {A} */ (a));\nlet b; /* Not its end. */\n", "f( (a));\nlet b;\n"),
        ("a.js", "let a; // Beside code.\n", "let a;\n"),
        ("a.js", "return /* between words */a;\n", "return a;\n"),
        ("a.css", "a { /* Why. */ top: 0 !important; }\n", "a { top: 0 !important; }\n"),
    ],
)
def test_code_beside_a_comment_is_left_whole(name, code, kept):
    assert trimmed(name, code) == kept


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.js", "const url = `ws://${host}/*`;\nconst glob = `*/`;\n"),
        ("a.js", "const text = `a ${b ? `c // ${d}\n  // e\n` : '/* f */'} g`;\n"),
        ("a.js", "const slashes = /[/*]\\/\\//;\n"),
        ("a.css", 'a { content: "/* b */"; background: url(//c/d.svg); }\n'),
    ],
)
def test_what_only_looks_like_a_comment_is_left_whole(name, code):
    assert trimmed(name, code) == code


@pytest.mark.parametrize(
    ("name", "code", "kept"),
    [
        ("a.js", "if (a) {\n  return\n    b;\n}\n", "if (a) {\nreturn\nb;\n}\n"),
        ("a.js", "f(\n  `a\n  b`);\n", "f(\n`a\n  b`);\n"),
        ("a.css", "a\n  b {\n  margin: 0\n    1px;\n}\n", "a\nb {\nmargin: 0\n1px;\n}\n"),
    ],
)
def test_indents_go_unless_they_are_in_a_string(name, code, kept):
    assert trimmed(name, code) == kept


def test_a_stylesheet_takes_in_its_imports_in_their_order(tmp_path):
    (tmp_path / "part").mkdir()
    (tmp_path / "page.css").write_text('@import "part/b.css";\n@import "a.css";\n')
    (tmp_path / "part/b.css").write_text('@import "../a.css";\nb {}')
    (tmp_path / "a.css").write_text("a {}")
    assert joined(tmp_path / "page.css") == "a {}\nb {}\na {}\n"
