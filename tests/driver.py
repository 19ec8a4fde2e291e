"""Drives the real page, and notes every console error and every request to another origin."""

import base64
import io

import numpy as np
from PIL import Image

RESTING = ("ready", "paused", "done")
PATIENCE = 240_000  # milliseconds. It only ends a test that has hung, however slow the machine.


class Driver:
    def __init__(self, context, site):
        self.page, self.site, self.complaints = context.new_page(), site, []
        self.page.set_default_timeout(PATIENCE)
        self.page.on("console", lambda m: m.type == "error" and self.complaints.append(m.text))
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        context.on("request", self._check_origin)

    def _check_origin(self, request):
        if not request.url.removeprefix("blob:").startswith((self.site.origin + "/", "data:")):
            self.complaints.append(f"a request left the site: {request.url}")

    def open(self, link=""):
        """Load the page or, if it is loaded, paste a link into its address bar."""
        if self.page.url.startswith(self.site.url):
            self.page.evaluate(
                """link => new Promise(done => {
                    scrollTo(0, 0);
                    history.replaceState(null, "", "#-");
                    addEventListener("hashchange", () => setTimeout(done), {once: true});
                    location.hash = link;
                })""",
                link,
            )
        else:
            self.page.goto(f"{self.site.url}#{link}")
        return self.wait()

    def open_blank(self):
        """An empty page of the site's origin."""
        self.page.goto(self.site.url + "blank.html")

    def wait(self, *states):
        wanted = [*(states or RESTING)]
        selector = ", ".join(f"body[data-state={state}]" for state in [*wanted, "error"])
        self.page.wait_for_selector(selector, state="attached")
        assert self.state != "error" or "error" in wanted, self.message
        return self

    def __getitem__(self, element):
        return self.page.locator(f'[id="{element}"]')

    def click(self, element):
        self[element].click()
        return self.wait()

    def train(self):
        self.page.get_by_test_id("train").click()
        return self.wait("done")

    def reveal(self, element):
        self[element].evaluate(
            "e => { const more = e.closest('details'); if (more) more.open = true }"
        )
        return self[element]

    def type(self, element, text):
        self.reveal(element).fill(text)
        self[element].press("Enter")
        return self.wait()

    def select(self, element, value):
        self.reveal(element).select_option(value)
        return self.wait()

    def number(self, element):
        return float(self[element].get_attribute("data-value"))

    def pixels(self, canvas):
        data = self[canvas].evaluate("canvas => canvas.toDataURL()").partition(",")[2]
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB"), int)

    def wait_for_change(self, canvas, before):
        """`before` is an earlier `picture`."""
        changed = "([id, before]) => document.getElementById(id).toDataURL() !== before"
        self.page.wait_for_function(changed, arg=[canvas, before])

    def picture(self, canvas):
        return self[canvas].evaluate("canvas => canvas.toDataURL()")

    def upload(self, element, name, content):
        data = content.encode() if isinstance(content, str) else content
        self[element].set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})
        return self.wait()

    def download(self, element):
        if not self[element].is_visible():
            self["export"].click()
        with self.page.expect_download() as download:
            self[element].click()
        self.wait().page.keyboard.press("Escape")
        return download.value.path().read_bytes()

    def tab(self, name):
        closed = self[f"tab-{name}"].get_attribute("aria-expanded") == "false"
        return self.click(f"tab-{name}") if closed else self

    def share(self):
        self.click("share")
        link = self["share-link"].input_value()
        self.page.keyboard.press("Escape")
        return link.partition("#")[2]

    @property
    def state(self):
        return self.page.get_attribute("body", "data-state")

    @property
    def message(self):
        return self.page.get_by_test_id("message").inner_text()


def count_of(pixels, colour):
    """How many pixels have this #rrggbb colour."""
    return int((np.abs(pixels - list(bytes.fromhex(colour[1:]))).max(axis=2) < 6).sum())
