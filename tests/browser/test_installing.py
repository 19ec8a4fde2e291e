"""The wheel, installed away from the checkout. `dev.py bench install` uses clean environments."""

import os
import socket
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]


def test_the_installed_command_serves_the_site_and_nothing_else(browser, tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--target", tmp_path / "installed", ROOT], check=True)
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": "installed"}, "text": True}
    found = subprocess.check_output(
        [sys.executable, "-c", "import nn; print(nn.__file__)"], **options
    )
    assert "installed" in found
    (tmp_path / "secret.txt").write_text("not for serving")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "installed/bin/perceptron-lab", "serve", "--port", str(port)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as server:
            try:
                assert "is taken" in server.stdout.readline()
                url = server.stdout.readline().split()[-1]
                for path in ("secret.txt", "../secret.txt", "runtime/"):
                    with pytest.raises(HTTPError, match="404"):
                        urlopen(url + path)
                with browser.new_page() as page:
                    page.goto(url + "#speed=max")
                    page.get_by_test_id("train").click()
                    expect(page.get_by_test_id("epoch")).to_have_text("100")
            finally:
                server.terminate()
