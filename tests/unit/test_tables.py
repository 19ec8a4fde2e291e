"""Tables as people save them give the same result as a clean one, or a message."""

import contextlib
import io
import zipfile

import numpy as np
import openpyxl
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from samples import as_csv

import nn
from nn.data import guess_plan, prepare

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
}


def cells_of(table):
    return [[column.cell(row) for column in table.columns] for row in range(len(table))]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_reads_as_the_clean_file(read, variant):
    table = read(VARIANTS[variant])
    assert table.names == HEADER
    assert cells_of(table) == [[str(cell) for cell in row] for row in ROWS]


@pytest.mark.parametrize(
    ("content", "names", "rows"),
    [
        ("\ufeffx;y\n1,5;2", ["x", "y"], [["1.5", "2"]]),
        ("1,5;2,5\n3,5;4", ["column 1", "column 2"], [["1.5", "2.5"], ["3.5", "4"]]),
        ("a,x\nb,y\na,y\nb,x", ["column 1", "column 2"], 4),
        ("sky,play\nsun,no\nrain,yes\nsun,yes", ["sky", "play"], 3),
        ('"a" "b"\n"1" 5 "x"\n"2" 6 "y"', ["", "a", "b"], 2),
        ('"","a"\n"1",5\n"2",6', ["", "a"], 2),
        ("0,1,2,3\n5.1,3,1,0\n4.9,3,1,1", ["0", "1", "2", "3"], 2),
        ("land,2021,2022,2023\nA,5,3,1\nB,4,3,1", ["land", "2021", "2022", "2023"], 2),
        (
            '18.0   8  3504.\t"a car"\n15.0   ?  3693.\t"b car"',
            ["column 1", "column 2", "column 3", "column 4"],
            [["18", "8", "3504", "a car"], ["15", "", "3693", "b car"]],
        ),
        (
            'a,b\n"two\nlines",1\n"say ""hi"", ok",2',
            ["a", "b"],
            [["two\nlines", "1"], ['say "hi", ok', "2"]],
        ),
        ("a,sign\n1,+\n2,-\n3,None", ["a", "sign"], [["1", "+"], ["2", "-"], ["3", "None"]]),
        ("温度,b\n1,是\n2,否", ["温度", "b"], [["1", "是"], ["2", "否"]]),
    ],
)
def test_shapes_of_table(read, content, names, rows):
    table = read(content)
    assert table.names == names
    assert (len(table) if isinstance(rows, int) else cells_of(table)) == rows


def test_what_is_assumed_or_lost_is_noted(read):
    assert "“1.234” is ambiguous" in read("a;b\n1.234;1\n2.500;2").notes[0]
    dirty = read(CLEAN.replace("4.125", "about 4"))
    assert (dirty.columns[0].missing, "“about 4”" in dirty.notes[0]) == (2, True)
    assert len(read(CLEAN, header=False)) == len(TABLE)


def test_a_word_far_down_a_column_of_numbers_is_seen(read):
    table = read("a,b\n" + "1,0\n2,1\n" * 40_000 + "3,other\n" * 9000)
    assert table.columns[1].words == ("0", "1", "other")
    assert np.bincount(table.columns[1].values).tolist() == [40_000, 40_000, 9000]


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.filelist[0].file_size = 3 * 10**9  # as the directory of a real one states
    return file.getvalue()


REFUSED = {
    "web page": "\n<!DOCTYPE html>\n<html><body>a,b\n1,2</body></html>",
    "an image": b"\x89PNG\r\n\x1a\n" + bytes(100),
    "JSON": '[{"a": 1}, {"a": 2}]',
    "empty": " \n\n",
    "no rows": "a,b,c\n",
    "Line 3 has 3 cells": "a,b\n1,2\n1,2,3\n4,5\n",
    "Line 3 has a quotation mark": 'a,b\n1,x\n2,"y\n3,z\n4,w\n',
    "damaged": xlsx(TABLE)[:900],
    "unzips to over": bomb(),
    "50 million cells": "1," * 999 + "1\n" + "1\n" * 60_000,
    "limit is 10,000": "1," * 20_000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_the_cause(read, cause):
    with pytest.raises(nn.TableError, match=cause):
        read(REFUSED[cause])


PIECES = [*',;\t "\n\n\n.-1207aé(%', "NA", "1e400", "@relation r\n", "@attribute a\n", "@data\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join).map(str.encode) | st.binary())
def test_any_bytes_give_a_trainable_table_or_our_own_error(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "any"
    path.write_bytes(data)
    with contextlib.suppress(nn.TableError):
        table = nn.read_table(path)
        assert np.isfinite(prepare(guess_plan(table).dataset(table)).train.inputs).all()


FLOATS = "5.1,3.5,1.4,0.2,{}\n4.9,3.0,1.3,0.2,{}\n6.3,3.3,6.0,2.5,{}\n".format


@pytest.mark.parametrize(
    ("head", "names"),
    [
        (",0,1,2,label", ["", "0", "1", "2", "label"]),
        ("0,1,2,3,target", ["0", "1", "2", "3", "target"]),
        ("900,902,904,906,octane", ["900", "902", "904", "906", "octane"]),
        ("land,2000,2005,2010,2015", ["land", "2000", "2005", "2010", "2015"]),
        ("# a,b,c,d,e", list("abcde")),
        ("Flowers, as measured, in 2020, by us, twice\na,b,c,d,e", list("abcde")),
        ("a,b,c,d,e\n(cm),(cm),cm,cm,-", list("abcde")),
    ],
)
@pytest.mark.parametrize("separator", [",", "\t"])
def test_headers_that_look_like_something_else(read, head, names, separator):
    table = read(f"{head}\n{FLOATS(0, 0, 1)}".replace(",", separator))
    assert (table.names, len(table)) == (names, 3)


def test_numpys_own_header_and_several_rows_of_totals(read):
    assert read("# x1 x2 label\n1.5 2 0\n2.5 3 1\n").names == ["x1", "x2", "label"]
    assert len(read(CLEAN + "Total,46231,,\nAverage,7705,,\n")) == len(ROWS)


def test_arff_as_weka_reads_it(read):
    head = "@relation r\n@attribute a real\n@attribute s string\n@attribute kind {3,5}\n@data\n"
    table = read(head + """1.5,"a, b",3 % a note\n2\t'it\\'s'\t5\n?, c ,5\n4 d 3\n""")
    assert cells_of(table) == [
        ["1.5", "a, b", "3"],
        ["2", "it's", "5"],
        ["", "c", "5"],
        ["4", "d", "3"],
    ]
    assert table.columns[2].words == ("3", "5")


def test_windows_text_with_few_letters(read):
    assert cells_of(read("größe;preis\nSüd;489,66 €\n".encode("cp1252"))) == [["Süd", "489.66"]]
