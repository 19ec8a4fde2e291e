"""Redeploying a built site, and telling when a browser has saved it."""

import re
import secrets

from nn.site.manifest import integrity


def app_of(folder):
    return next((folder / "app").iterdir())


def is_saved(folder):
    """A JavaScript condition: this version is saved, and its service worker is in charge."""
    return f"""(async () => {{
        const scope = new URL(".", location).href;
        const page = await caches.match(`${{scope}}app/{app_of(folder).name}/index.html`);
        const found = await navigator.serviceWorker.getRegistration();
        const {{installing, waiting, active}} = found ?? {{}};
        const settled = !installing && !waiting && active?.state === "activated";
        return page && settled && active.scriptURL.startsWith(scope);
    }})()"""


def redeploy(folder, runtime_too=False):
    """A new version, whose title begins with "New". The old one's files are gone."""
    for old in [app_of(folder), *(folder.glob("runtime/*") if runtime_too else [])]:
        new = old.rename(old.with_name(secrets.token_hex(6)))
        for path in (folder / "index.html", folder / "offline.js", app_of(folder) / "site.js"):
            path.write_text(path.read_text("utf-8").replace(old.name, new.name), "utf-8")
    page, worker = folder / "index.html", folder / "offline.js"
    page.write_text(page.read_text("utf-8").replace("  <title>", "  <title>New "), "utf-8")
    entry = f'site.js": "{integrity((app_of(folder) / "site.js").read_bytes())}"'
    worker.write_text(re.sub(r'site\.js": "[^"]+"', entry, worker.read_text("utf-8")), "utf-8")
