"""Drives the real page, and notes every console error and every request to another origin."""

import base64
import io

import numpy as np
from PIL import Image

from nn.lab.settings.catalog import FEATURED

RESTING = ("ready", "paused", "done")
PATIENCE = 240_000  # milliseconds. It only ends a test that has hung, however slow the machine.
# What a user would press next to bring an element into view.
OPENER = """element => {
    const opener = hidden => {
        if (hidden.checkVisibility()) return hidden;
        let outer = hidden;
        while (!outer.parentElement.checkVisibility() && outer.parentElement.closest("main")) {
            if (outer.matches("[popover]")) break;
            outer = outer.parentElement;
        }
        if (outer.parentElement.matches("details")) return outer.parentElement.firstElementChild;
        const names = outer.matches(".tools") ? hidden.closest(".panel").id : outer.id;
        const buttons = [...document.querySelectorAll(
            `.tab[aria-controls="${names}"], [popovertarget="${names}"]:not([popovertargetaction])`
        )];
        const button = buttons.find(each => each.checkVisibility()) ?? buttons[0];
        return button && opener(button);
    };
    return element.checkVisibility() ? null : opener(element);
}"""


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
        self.reveal(element).click()
        return self._done_with(element)

    def pick(self, dataset):
        is_in_sight = dataset in (*FEATURED, "table")
        return self.click(f"set-dataset-{dataset}" if is_in_sight else f"gallery-{dataset}")

    def train(self):
        self.page.get_by_test_id("train").click()
        return self.wait("done")

    def reveal(self, element):
        """Opens the tab, the menu or the More that it is in."""
        while opener := self[element].evaluate_handle(OPENER).as_element():
            opener.click()
            self.wait()
        return self[element]

    def _done_with(self, element):
        if self.page.locator(f'.dropdown:popover-open [id="{element}"]').count():
            self.page.keyboard.press("Escape")
        return self.wait()

    def type(self, element, text):
        self.reveal(element).fill(text)
        self[element].press("Enter")
        return self.wait()

    def select(self, element, value):
        self.reveal(element).select_option(value)
        return self._done_with(element)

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

    def use_table(self, name, content):
        """Open it and, if that is asked, say that its last column is the target."""
        menu = self.upload("upload", name, content)["target"]
        if menu.is_visible() and not menu.input_value():
            last = menu.evaluate("menu => Math.max(...[...menu.options].map(each => +each.value))")
            self.select("target", str(last))
        return self

    def download(self, element):
        self.reveal(element)
        with self.page.expect_download() as download:
            self[element].click()
        self.wait().page.keyboard.press("Escape")
        return download.value.path().read_bytes()

    def tab(self, name):
        return self.click(f"tab-{name}")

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
