import pytest

from emperor_site.static_files import without_comments


def test_lines_of_comment_are_emptied_and_the_others_keep_their_numbers():
    code = b"/**\n * One.\n */\nlet a;\n  // Two.\n  /* Three. */\nlet b;\n"
    assert without_comments(code) == b"\n\n\nlet a;\n\n\nlet b;\n"


@pytest.mark.parametrize(
    "code",
    [
        b"/** @type {Element} */ (target).blur();\nlet a; /* Not the end of that one. */\n",
        b"const url = `ws://${host}/*`;\nconst glob = `*/`;\n",
        b"let a; // Beside code.\n",
    ],
)
def test_a_line_with_code_is_left_whole(code):
    assert without_comments(code) == code
