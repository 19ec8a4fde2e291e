import pytest
from driver import PATIENCE, Driver
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright
from serving import Site

from nn.site.build import build
from scripts.browser import launch_headless_shell

expect.set_options(timeout=PATIENCE)

# The service worker would hide requests from the server, so only the offline tests allow it.
LAPTOP = {"viewport": {"width": 1366, "height": 768}, "service_workers": "block"}
# Most tabs start and do little, so only the hottest WebAssembly is worth optimising.
THRIFTY = "--wasm-tiering-budget=100000000 --no-wasm-inlining --wasm-lazy-validation"


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    school = "--host-resolver-rules=MAP school.test 127.0.0.1"  # a host with no secure context
    with launch_headless_shell(playwright, f"--js-flags={THRIFTY}", school) as launched:
        yield launched


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """Once for all the test processes, whose own folders have one parent."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "site"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "blank.html").exists():
            build(folder)
            (folder / "blank.html").write_text('<link rel="icon" href="data:,">')
    return folder


@pytest.fixture(scope="module")
def _open_tab(browser, built):
    with Site(built) as site, browser.new_context(**LAPTOP) as context:
        yield Driver(context, site)


@pytest.fixture
def lab(_open_tab):
    """A tab that a module's tests share, each opening its own link, to spare the start-up."""
    yield _open_tab
    complaints, _open_tab.complaints = _open_tab.complaints, []
    _open_tab.page.keyboard.press("Escape")
    _open_tab.page.mouse.move(0, 0)
    assert complaints == []


@pytest.fixture
def new_tab(browser, built):
    """Makes tabs with empty caches, on a server of their own."""
    tabs = []

    def make(**options):
        tabs.append(Driver(browser.new_context(**LAPTOP | options), site))
        return tabs[-1]

    with Site(built) as site:
        yield make
        complaints = [complaint for tab in tabs for complaint in tab.complaints]
        for tab in tabs:
            tab.page.context.close()
    assert complaints == []
