"""Installed outside the checkout, `emperor serve` runs the whole site."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import httpx
import pytest

from tests.browser.scripts import Script
from tests.people import PASSWORD
from tests.reading import snapshot_in
from tests.server import Server

CHECKOUT = Path(__file__).parents[2]


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr


def a_wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=CHECKOUT)
    return next(folder.glob("*.whl"))


def a_git_url(folder):
    if not shutil.which("git"):
        pytest.skip("Install git to test an install from a git URL.")
    git = ["git", f"--git-dir={folder}/emperor.git", "-c", "user.name=test", "-c", "user.email="]
    run(*git, "init", "--bare", cwd=folder)
    run(*git, f"--work-tree={CHECKOUT}", "add", ".", cwd=CHECKOUT)
    run(*git, f"--work-tree={CHECKOUT}", "commit", "--no-gpg-sign", "-m", "All", cwd=CHECKOUT)
    return f"git+{(folder / 'emperor.git').as_uri()}"


def install(source, home):
    """Into a new environment. Returns its folder of packages."""
    venv.create(home)
    # It borrows our libraries, but not the link to the checkout, which is in a .pth file itself.
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    pip = [home / "bin/python", "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    run(*pip, "--no-index", "--no-compile", "--ignore-installed", source, cwd=home)
    return packages


def files_in(packages):
    """But for those that say where they came from, and the compiled ones."""
    return {
        file.relative_to(packages): file.read_bytes()
        for file in packages.rglob("*")
        if file.is_file()
        and file.suffix != ".pyc"
        and file.name not in ("RECORD", "direct_url.json")
    }


@pytest.mark.slow
def test_an_install_serves_the_whole_site_and_is_the_same_from_a_wheel_or_from_git(tmp_path):
    home = tmp_path / "venv"
    from_a_wheel = install(a_wheel(tmp_path), home)

    with (
        Server(tmp_path / "data", command=[home / "bin/emperor"]) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):
        for page in ("/", "/rules/", "/admin/login/", "/api/v1/docs/", "/docs/api/"):
            html = client.get(page).raise_for_status().text
            files = re.findall(r'"(/static/[^"]+)"', html)
            assert {client.get(file).status_code for file in files} == {200}
        assert client.get("/docs/example.py").content == (CHECKOUT / "docs/example.py").read_bytes()

        olga = Script(server, "olga", PASSWORD)
        code = olga.post("events/", name="Club", race_settings={"countdown": 0})["code"]
        olga.post(f"events/{code}/join/")
        olga.post(f"races/{olga.post(f'events/{code}/start/')['race']}/resign/")
        assert snapshot_in(client.get(f"/e/{code}/"))["standings"][0]["points"] == 1
        in_spanish = client.get(f"/e/{code}/", headers={"Accept-Language": "es"}).text
        assert ">Reglas<" in in_spanish
        assert '"Deshacer"' in client.get(re.search(r'"(/messages/[^"]+)"', in_spanish)[1]).text
        assert "BEGIN:VEVENT" in client.get(f"/api/v1/events/{code}/calendar.ics").text

    assert files_in(install(a_git_url(tmp_path), tmp_path / "other")) == files_in(from_a_wheel)
