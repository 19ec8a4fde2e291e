"""Runs inside Pyodide: rewrites a folder's archives as bytecode, without what the page never uses.

What of that a user's own code may want goes into one more archive, which is fetched on demand.
The browser tests run on the result, so a module that is wrongly left out fails them.
"""

import ast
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
: stringprep code getpass quopri _markupbase html/parser json/tool pathlib/types sysconfig/__main__
: pyodide/http pyodide/_nodesock_transport
: filecmp rlcompleter pyodide/console concurrent/interpreters concurrent/futures/process
asyncio/: windows_* proactor_events tools __main__
ctypes/: util macholib _aix wintypes
email/: [a-z]* _[a-z]*
urllib/: request robotparser response
logging/: config handlers
unittest/: mock async_case
xml/: dom sax
encodings/: mac_[a-qt]* cp[025-9]* cp10* cp11* cp125[013-8] cp42* iso*
encodings/: idna punycode euc* koi* big5* shift* hz johab kz* pt* tis*
numpy/: f2py fft polynomial testing core ctypeslib conftest _pyinstaller matlib linalg/lapack_lite
numpy/: _core/strings _core/defchararray _utils/_pep440 typing/mypy_plugin ma/README
numpy/: _core/*_tests random/_examples random/lib ma/mrecords ma/testutils lib/recfunctions
matplotlib/: _qhull _tri pyplot pylab testing sphinxext animation _animation_data _type1font sankey
matplotlib/backends/: *tk* *qt* qt* *gtk* *wx* *cairo *macosx *pdf* *_ps *pgf *webagg* *nbagg web*
matplotlib/backends/: *pyodide* *html5* *template
matplotlib/mpl-data/: sample_data images stylelib plot_directive fonts/afm fonts/pdfcorefonts
matplotlib/mpl-data/fonts/ttf/: STIX* cm* DejaVuSans[-MD]* DejaVuSerif* Humor*
: mpl_toolkits
PIL/: _imagingft _webp _imagingcms _imagingtk _imagingmorph _imagingmath *Parser *FontFile ImageFont
PIL/: [A-OQ-Z]*Plugin P[a-mo-z]*Plugin ImageDraw* ImageCms ImageTk ImageQt ImageShow ImageWin Jpeg*
PIL/: ImageOps ImageFilter ImageMorph ImageGrab ImageText ImageMath features report PSDraw Wal* Gd*
dateutil/: zoneinfo tz/win
packaging/: licenses specifiers pylock metadata tags markers requirements utils direct_url dep*
packaging/: _parser _tokenizer _manylinux _musllinux _elffile
contourpy/: util
pyparsing/: diagram tools ai
"""
# Of those, what nobody can use in a browser.
USELESS = """
: *.pyi *.h *.a *.pxd *.c *.cpp */tests */py.typed *.dist-info/RECORD
numpy/: f2py conftest _pyinstaller _core/*_tests random/_examples random/lib
matplotlib/: testing sphinxext
matplotlib/backends/: *
matplotlib/mpl-data/: sample_data images plot_directive fonts/afm fonts/pdfcorefonts
PIL/: _webp _imagingcms _imagingtk
dateutil/: zoneinfo tz/win
: packaging pyparsing
"""
LIBRARY = Path("/folder/extras/library.zip")


def patterns_in(listing: str) -> list[str]:
    return [
        f"{folder}{name}{ending}"
        for folder, names in (line.split(":") for line in listing.strip().splitlines())
        for name in names.split()
        for ending in ("", ".*", "/*")
    ]


# Pyodide reads these modules' docstrings as it starts.
KEEP_DOCSTRINGS = ("_pyodide/", "pyodide/")
KEEP_SOURCE = ("nn/data/cells.py",)  # which exported scripts carry


def drop_signatures(tree: ast.Module) -> None:
    """Python keeps each function's annotations as one more function, which is never called."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None


def bytecode(source: bytes, name: str) -> bytes:
    optimize = 0 if name.startswith(KEEP_DOCSTRINGS) else 2
    tree = ast.parse(source, name)
    if name.startswith("nn/"):
        drop_signatures(tree)
    code = compile(tree, name, "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def repack(path: Path, left_out: list[str]) -> dict[str, bytes]:
    """Returns the files that it has left out."""
    original, rest = zipfile.ZipFile(io.BytesIO(path.read_bytes())), {}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in original.namelist():
            content = original.read(name)
            is_notice = "LICEN" in name or ".dist-info/licenses/" in name
            if not is_notice and any(fnmatch(name, pattern) for pattern in left_out):
                rest[name] = content
                continue
            if name.endswith(".py") and name not in KEEP_SOURCE:
                name, content = name + "c", bytecode(content, name)
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    path.write_bytes(packed.getvalue())
    return rest


def main() -> None:
    rest: dict[str, bytes] = {}
    for path in sorted(
        {*Path("/folder").rglob("*.whl"), *Path("/folder").rglob("*.zip")} - {LIBRARY}
    ):
        rest |= repack(path, patterns_in(UNUSED))
    if LIBRARY.exists():
        with zipfile.ZipFile(LIBRARY, "a") as library:
            for name, content in rest.items():
                library.writestr(name, content)
        repack(LIBRARY, patterns_in(USELESS))


if __name__ == "__main__":
    main()
