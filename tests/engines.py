"""The few things that can be done alike in Chromium, Firefox and WebKit.

Playwright drives the first two. WebKitGTK speaks only WebDriver, so Selenium drives that.
"""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from driver import PATIENCE
from playwright.sync_api import Error
from selenium import webdriver
from selenium.webdriver.common.keys import Keys

from scripts.browser import launch_firefox

UNTIL = f"""async condition => {{
    const deadline = Date.now() + {PATIENCE};
    while (!await eval(condition)) {{
        if (Date.now() > deadline) throw new Error("It never came true: " + condition);
        await new Promise(done => setTimeout(done, 20));
    }}
}}"""
# There is no GPU to imitate, and no run is long enough to repay the optimising compiler.
THRIFTY_WEBKIT = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
    "JSC_useOMGJIT": "0",
}


def do_without(engine, reason):
    if os.environ.get("CI"):
        pytest.fail(f"CI needs {engine}: {reason}")
    pytest.skip(f"{engine} is not to be had: {reason}")


class Tab:
    def until(self, condition):
        self.evaluate(UNTIL, condition)

    def rest(self):
        self.until("!['loading', 'running'].includes(document.body.dataset.state)")
        assert self.read("body", "dataset.state") != "error", self.read("message", "textContent")
        return self

    def read(self, element, path):
        return self.evaluate(f"id => document.getElementById(id).{path}", element)

    def number(self, element):
        return float(self.read(element, "dataset.value"))


class PlaywrightTab(Tab):
    def __init__(self, context):
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.evaluate, self.goto, self.reload = self.page.evaluate, self.page.goto, self.page.reload

    def click(self, element):
        self.page.click(f'[id="{element}"]')
        return self.rest()

    def choose(self, element, path):
        self.page.set_input_files(f'[id="{element}"]', path)
        return self.rest()


class WebKitTab(Tab):
    def __init__(self, driver):
        self.driver, self.goto, self.reload = driver, driver.get, driver.refresh
        driver.set_script_timeout(PATIENCE / 1000)
        driver.set_window_size(1366, 900)

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def click(self, element):
        self.driver.find_element("id", element).click()
        return self.rest()

    def choose(self, element, path):
        self.driver.find_element("id", element).send_keys(str(path))
        return self.rest()

    def press(self, element, key):
        self.driver.find_element("id", element).send_keys(getattr(Keys, key))
        return self.rest()


@contextmanager
def chromium_tab(browser):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        yield PlaywrightTab(context)


@contextmanager
def firefox_tab(playwright):
    try:
        firefox = launch_firefox(playwright)
    except Error as error:
        do_without("Firefox", error.message.splitlines()[0])
    with firefox:
        yield PlaywrightTab(firefox.new_context(viewport={"width": 1366, "height": 768}))


@contextmanager
def webkit_tab():
    programs = {name: shutil.which(name) for name in ("WebKitWebDriver", "Xvfb")}
    programs["MiniBrowser"] = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
    if missing := [name for name, path in programs.items() if not path]:
        do_without("WebKit", f"there is no {missing[0]}")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(programs["MiniBrowser"])
    options.add_argument("--automation")
    with ExitStack() as stack:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        environment = (
            os.environ | THRIFTY_WEBKIT | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        )
        service = webdriver.WebKitGTKService(programs["WebKitWebDriver"], env=environment)
        yield WebKitTab(stack.enter_context(webdriver.WebKitGTK(options, service)))
