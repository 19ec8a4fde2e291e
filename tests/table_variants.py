"""One small table, as different programs and people save it."""

import io
import re
import zipfile
from dataclasses import replace

import numpy as np
import openpyxl
import xlwt
from samples import as_csv

HEADER = ["größe", "count", "town", "kind"]
ROWS = [
    [1.5, 1200, "Málaga", "good"],
    [-2.25, 3, "São Paulo", "bad"],
    ["", 45000, "Málaga", "good"],
    [4.125, 7, "São Paulo", "bad"],
    [0.5, 12, "Málaga", "good"],
    [3, 9, "Málaga", "bad"],
]


TABLE = [HEADER, *ROWS]


CLEAN = as_csv(TABLE)


SEMICOLONS = as_csv(TABLE, delimiter=";")


ARFF = """% a comment
@relation towns
@attribute 'größe' real
@ATTRIBUTE count numeric
@attribute town {'Málaga', 'São Paulo'}
@attribute kind{good,bad}
@data
""" + CLEAN.split("\n", 1)[1].replace("São Paulo", "'São Paulo'").replace("\n,", "\n?,")


def xlsx(rows, notes_first=False):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Please cite us"] * notes_first)
    sheet = book.create_sheet("Data")
    for row in rows:
        sheet.append([None if cell == "" else cell for cell in row])
    book.save(file)
    return file.getvalue()


def xls(rows):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Data")
    for (down, across), cell in np.ndenumerate(np.array(rows, object)):
        sheet.write(down, across, cell)
    book.save(file)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


VARIANTS = {
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "mac line ends": CLEAN.replace("\n", "\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "windows-1252": CLEAN.encode("cp1252"),
    "utf-16": as_csv(TABLE, delimiter="\t").encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "thousands points": SEMICOLONS.replace(".", ",")
    .replace("1200", "1.200")
    .replace("45000", "45.000"),
    "thousands commas": CLEAN.replace("1200", '"1,200"').replace("45000", '"45,000"'),
    "tabs with decimal commas": as_csv(TABLE, delimiter="\t").replace(".", ","),
    "spaces": as_csv([[c if c != "" else "NA" for c in row] for row in TABLE], delimiter=" "),
    "ragged tabs": as_csv(TABLE, delimiter="\t").replace("\t12\t", "\t\t12\t"),
    "all quoted": as_csv(TABLE, quoting=1),
    "stray spaces": as_csv(TABLE, quoting=1).replace(",", " , "),
    "title": "Towns of the world\n\n" + CLEAN,
    "padded title": "Towns,,,\nExported,2024,,\n,,,\n" + CLEAN,
    "comments": "# made by a logger, version 2\n# no units\n" + CLEAN,
    "separator hint": "sep=;\n" + SEMICOLONS,
    "code fence": f"```csv\n{CLEAN}```\n",
    "units": CLEAN.replace("kind\n", "kind\nm,people,,\n"),
    "empty rows": CLEAN.replace("bad\n", "bad\n\n  \n,,,\n"),
    "totals and a footnote": CLEAN + "Total,46231,,\nSource: our own survey\n",
    "header repeated": CLEAN.replace("\n0.5", "\n" + ",".join(HEADER) + "\n0.5"),
    "mixed case": CLEAN.replace("good", " GOOD.", 1),
    "typographic minus": CLEAN.replace("-", "−"),
    "accountants' minus": CLEAN.replace("-2.25", "(2.25)"),
    **{
        f"missing as {word}": CLEAN.replace("\n,", f"\n{word},")
        for word in ("NA", "?", "#N/A", "-")
    },
    "arff": ARFF,
    "xlsx": xlsx(TABLE),
    "xlsx with notes and a title": xlsx([["Towns"], [], *TABLE], notes_first=True),
    "xls": xls(TABLE),
    "zipped": zipped({"./licensed.csv": CLEAN, "README.txt": "Ours", "__MACOSX/._towns.csv": ""}),
    "a zipped workbook": zipped({"towns.xlsx": xlsx(TABLE)}),
    "three rows of units and codes": CLEAN.replace(
        "kind\n", "kind\nm,people,,\nf8,i4,,\n[1],[2],,\n"
    ),
    "units in the cells": re.sub(r"(?m)^(-?[\d.]+),", r"\1 cm,", CLEAN),
}


def cells_of(table):
    columns = [replace(column, spellings={}) for column in table.columns]  # the bare numbers
    return [[column.cell(row) for column in columns] for row in range(len(table))]
