"""Downloads and builds."""

import hashlib
import socket
import zipfile

import pytest
from serving import Site
from visit import Visit

from nn.site import build, downloads, serve
from nn.site.cache import SetupError

GOOD = b"the real file"
DIGEST = hashlib.sha256(GOOD).hexdigest()


@pytest.fixture
def cdn(tmp_path, monkeypatch):
    monkeypatch.setenv("PERCEPTRON_LAB_CACHE", str(tmp_path / "cache"))
    (tmp_path / "a.whl").write_bytes(GOOD)
    with Site(tmp_path) as site:
        yield site


def carry(monkeypatch, content):
    def pip_download(_, folder):
        with zipfile.ZipFile(folder / "carrier.whl", "w") as archive:
            archive.writestr(downloads.CARRIER_FOLDER + "a.whl", content)
        return folder / "carrier.whl"

    monkeypatch.setattr(downloads, "pip_download", pip_download)


def test_a_download_is_cached_and_a_damaged_one_is_fetched_again(cdn):
    for expected_requests, damage in ((1, False), (1, True), (2, False)):
        (path,) = downloads.pyodide_wheels({"a.whl": DIGEST}, cdn.url)
        assert (path.read_bytes(), len(cdn.requests)) == (GOOD, expected_requests)
        if damage:
            path.write_bytes(GOOD[:4])


@pytest.mark.parametrize("fault", ["missing", "cut short"])
def test_the_carrier_stands_in_for_the_cdn_but_is_not_trusted(cdn, monkeypatch, fault):
    cdn.faults["a.whl"] = fault
    carry(monkeypatch, b"something else")
    with pytest.raises(SetupError, match="does not match its pinned SHA-256"):
        downloads.pyodide_wheels({"a.whl": DIGEST}, cdn.url)
    carry(monkeypatch, GOOD)
    assert downloads.pyodide_wheels({"a.whl": DIGEST}, cdn.url)[0].read_bytes() == GOOD


def test_a_build_replaces_its_own_files_and_no_others(tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    build.write(tmp_path, {"index.html": b"1", "app/old/a.js": b""})
    build.write(tmp_path, {"index.html": b"2", "app/new/a.js": b""})
    assert [path.name for path in (tmp_path / "app").iterdir()] == ["new"]
    with pytest.raises(SetupError, match="not written by a build"):
        build.write(tmp_path, {"CNAME": b"theirs"})
    assert (tmp_path / "CNAME").read_text() == "mine"
    assert (tmp_path / "index.html").read_text() == "2"


@pytest.mark.usefixtures("mnist")
@pytest.mark.parametrize("name", ["iris", "penguins", "wine", "cancer", "digits", "mnist"])
def test_a_real_datasets_credit_links_to_its_licence(name):
    assert 'href="https://creativecommons.org/' in Visit(f"dataset={name}").text("credit")


@pytest.mark.parametrize(("platform", "reuses"), [("win32", False), ("linux", True)])
def test_on_windows_the_server_does_not_ask_to_share_its_port(monkeypatch, platform, reuses):
    monkeypatch.setattr(serve.sys, "platform", platform)
    with serve.listen(0, serve.SiteHandler) as server:
        assert bool(server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == reuses
