"""What the build makes of the packed runtime."""

import shutil
import zipfile

from nn.data.bundled import LICENCES
from nn.site import page
from nn.site.runtime import repack, runtime


def test_the_build_minds_neither_parentheses_in_its_cache_nor_stray_files(tmp_path, monkeypatch):
    cache = tmp_path / "Caches (old) & new"
    shutil.copytree(runtime(), cache / "packed")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.py", "x = 1")
    repack(cache / "packed", tmp_path)
    assert zipfile.ZipFile(tmp_path / "a.zip").namelist() == ["a.pyc"]
    clean = page.index("app", "runtime", runtime())
    monkeypatch.setattr(page, "STATIC", shutil.copytree(page.STATIC, tmp_path / "static"))
    for name in (".DS_Store", "._0-base.css", "Thumbs.db", "0-base.css~"):
        (page.STATIC / "css" / name).write_bytes(b"\xff\x00")
    assert page.index("app", "runtime", runtime()) == clean


def test_the_notices_hold_the_runtimes_licences_and_link_to_the_datas():
    notices = " ".join(page.notices(runtime()).decode().split())
    for words in (
        "Copyright (c) 2013-2026 Damien P. George Permission is hereby granted",
        "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "Mozilla Public License Version 2.0",
        "Apache License Version 2.0",
        *LICENCES.values(),
    ):
        assert words in notices
