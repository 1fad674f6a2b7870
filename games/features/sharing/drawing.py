"""Turning the picture's SVG into a PNG, which is what chat apps show. A side process imports it."""

import font_source_sans_pro
import resvg_py


def png_of(svg: str) -> bytes:
    """Letters that the bundled font lacks come from the server's own fonts."""
    return bytes(resvg_py.svg_to_bytes(svg, font_dirs=[font_source_sans_pro.font_directory]))
