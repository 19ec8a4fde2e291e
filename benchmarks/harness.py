"""What the benchmarks share: tabs, clocks that run inside the page, and tables."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page

PEERS = Path(__file__).parent / "peers"  # ignored by git
RESTING = "['ready', 'paused', 'done', 'error'].includes(document.body.dataset.state)"

# Runs an action, and gives the milliseconds until a condition holds after a change to the page.
_TIMED = """([action, condition]) => new Promise(done => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
        if (eval(condition)) observer.disconnect(), done(performance.now() - start);
    }).observe(document.body, {attributes: true, subtree: true, childList: true});
    eval(action);
})"""


@dataclass(frozen=True)
class Bench:
    browser: Browser
    url: str

    @contextmanager
    def tab(self, link: str | None = None, ratio: float = 1) -> Iterator[Page]:
        """A tab with empty caches: the lab at `link`, or else blank."""
        with self.browser.new_context(
            viewport={"width": 1366, "height": 768},
            device_scale_factor=ratio,
            service_workers="block",
        ) as context:
            page = context.new_page()
            page.set_default_timeout(600_000)
            if link is not None:
                page.goto(f"{self.url}lab/#{link}")
                rest(page)
            yield page


def rest(page: Page) -> None:
    page.wait_for_function(RESTING)
    if page.get_attribute("body", "data-state") == "error":
        raise RuntimeError(page.inner_text("#message"))


def timed(page: Page, action: str, condition: str = RESTING) -> float:
    """Milliseconds, by the page's own clock. Both arguments are JavaScript."""
    return float(page.evaluate(_TIMED, [action, condition]))


def follow(page: Page, link: str) -> float:
    page.evaluate("history.replaceState(null, '', '#-')")
    mark = "addEventListener('hashchange', () => window.moved = true, {once: true})"
    return timed(
        page, f"window.moved = false; {mark}; location.hash = {link!r}", f"moved && {RESTING}"
    )


def click(element: str) -> str:
    return f"document.getElementById({element!r}).click()"


def enter(element: str, value: object, event: str = "change") -> str:
    fire = f"dispatchEvent(new Event({event!r}, {{bubbles: true}}))"
    return f"Object.assign(document.getElementById({element!r}), {{value: '{value}'}}).{fire}"


def number(page: Page, element: str) -> float:
    return float(page.get_attribute(f"#{element}", "data-value") or "nan")


def table(title: str, heads: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    heads = list(heads)
    print(f"\n### {title}\n\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
