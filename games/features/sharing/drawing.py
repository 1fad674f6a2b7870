"""Turning the picture's SVG into a PNG, which is what chat apps show. A side process imports it."""

from importlib.resources import files

import font_source_sans_pro
import resvg_py

DISPLAY_FONT = files("emperor_site") / "static/site/fraunces.ttf"  # resvg reads no WOFF2
FONT_FOLDERS = [font_source_sans_pro.font_directory, str(files("games.features.sharing") / "fonts")]


def png_of(svg: str) -> bytes:
    """Letters that the bundled fonts lack come from the server's own."""
    return bytes(resvg_py.svg_to_bytes(svg, font_files=[str(DISPLAY_FONT)], font_dirs=FONT_FOLDERS))
