"""Runs inside Pyodide: rewrites a folder's archives as bytecode, without what the page never uses.

The browser tests run on the result, so a module that is wrongly left out fails them.
"""

import importlib.util
import io
import marshal
import zipfile
from fnmatch import fnmatch
from pathlib import Path

# Lines of a folder, and names in it. A name stands for its file, or for all that is under it.
UNUSED = """
: *.pyi *.h *.a *.pxd *.c *.cpp */tests */py.typed *.dist-info/RECORD
: multiprocessing _pyrepl http pdb pydoc mailbox _pyio doctest xmlrpc _pydatetime wsgiref
: imaplib pickletools optparse configparser statistics tomllib bdb pstats smtplib trace ftplib cmd
: modulefinder tracemalloc wave socketserver compileall profile symtable zoneinfo sqlite3 fileinput
: poplib runpy pyclbr tabnanny timeit zipapp netrc cProfile shelve py_compile getopt pty sched
email/: [a-z]* _[a-z]*
urllib/: request robotparser response
logging/: config handlers
unittest/: mock async_case
xml/: dom sax
encodings/: mac_[a-qt]* cp[025-9]* cp10* cp11* cp125[013-8] cp42* iso*
encodings/: euc* koi* big5* shift* hz johab kz* pt* tis*
numpy/: f2py fft polynomial testing core ctypeslib conftest _pyinstaller matlib linalg/lapack_lite
numpy/: _core/*_tests random/_examples random/lib ma/mrecords ma/testutils lib/recfunctions
matplotlib/: _qhull _tri pyplot pylab testing sphinxext animation _animation_data _type1font sankey
matplotlib/backends/: *tk* *qt* qt* *gtk* *wx* *cairo *macosx *pdf* *_ps *pgf *webagg* *nbagg web*
matplotlib/backends/: *pyodide* *html5* *template
matplotlib/mpl-data/: sample_data images stylelib plot_directive fonts/afm fonts/pdfcorefonts
matplotlib/mpl-data/fonts/ttf/: STIX* cm* DejaVuSans[-MD]* DejaVuSerif*
: mpl_toolkits
PIL/: _imagingft _webp _imagingcms _imagingtk _imagingmorph _imagingmath *Parser *FontFile ImageFont
PIL/: [A-OQ-Z]*Plugin P[a-mo-z]*Plugin ImageDraw* ImageCms ImageTk ImageQt ImageShow ImageWin Jpeg*
PIL/: ImageFilter ImageMorph ImageGrab ImageText ImageMath features report PSDraw Wal* Gd*
dateutil/: zoneinfo tz/win
packaging/: licenses specifiers pylock metadata tags markers requirements utils direct_url dep*
packaging/: _parser _tokenizer _manylinux _musllinux _elffile
contourpy/: util
pyparsing/: diagram tools ai
"""
PATTERNS = [
    f"{folder}{name}{ending}"
    for folder, names in (line.split(":") for line in UNUSED.strip().splitlines())
    for name in names.split()
    for ending in ("", ".*", "/*")
]

# Pyodide reads these modules' docstrings as it starts.
KEEP_DOCSTRINGS = ("_pyodide/", "pyodide/")
KEEP_SOURCE = ("nn/data/cells.py",)  # which exported scripts carry


def bytecode(source: bytes, name: str) -> bytes:
    optimize = 0 if name.startswith(KEEP_DOCSTRINGS) else 2
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def repack(path: Path) -> None:
    original = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in original.namelist():
            is_notice = "LICEN" in name or ".dist-info/licenses/" in name
            if not is_notice and any(fnmatch(name, pattern) for pattern in PATTERNS):
                continue
            content = original.read(name)
            if name.endswith(".py") and name not in KEEP_SOURCE:
                name, content = name + "c", bytecode(content, name)
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    path.write_bytes(packed.getvalue())


if __name__ == "__main__":
    for archive_path in (*Path("/folder").rglob("*.whl"), *Path("/folder").rglob("*.zip")):
        repack(archive_path)
