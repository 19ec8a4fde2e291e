"""Makes the README's picture."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from nn.site.build import build
from nn.site.page import ROOT
from scripts.browser import launch_chromium, served


def main() -> None:
    with TemporaryDirectory() as folder, served(Path(folder)) as url, sync_playwright() as started:
        build(Path(folder))
        page = launch_chromium(started).new_page(viewport={"width": 1366, "height": 768})
        page.goto(url + "#dataset=spiral3&at=150")
        page.wait_for_selector("body[data-state=done]")
        page.screenshot(path=ROOT / "docs/screenshot.png")


if __name__ == "__main__":
    main()
