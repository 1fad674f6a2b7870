import gzip
import json
from pathlib import Path

import pytest

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/names.json"))


class Release:
    """A folder that `pin.py` wrote."""

    def __init__(self, folder):
        self.name, self.folder = folder.name, folder
        self.names = json.loads((folder / "names.json").read_text())
        self.answers = json.loads(self.unpack("answers.json"))
        self.keys = self.answers["keys"]

    def unpack(self, name):
        return gzip.decompress((self.folder / f"{name}.gz").read_bytes())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return Release(request.param)
