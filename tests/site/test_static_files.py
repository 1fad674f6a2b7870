import pytest

from emperor_site.static_files import without_comments


def test_lines_of_comment_are_emptied_and_the_others_keep_their_numbers():
    code = "/**\n * One.\n */\nlet a;\n  // Two.\n  /* Three. */\nlet b;\n"
    assert without_comments("a.js", code) == "\n\n\nlet a;\n\n\nlet b;\n"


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
    assert without_comments(name, code) == kept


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
    assert without_comments(name, code) == code
