"""Tables as people save them give the same result as a clean one, or a message."""

import contextlib
import io
import re
import zipfile
from dataclasses import asdict, replace

import numpy as np
import openpyxl
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from samples import as_csv, case, of_columns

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
    assert "“11.393” is ambiguous" in read("a;b\n55.4;11.393\n2;15.475").notes[0]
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
    "zip of several files .a.csv, b.csv.": zipped({"a.csv": CLEAN, "b.csv": CLEAN}),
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


@pytest.mark.parametrize(
    ("file", "names", "rows"),
    [
        ("orange.tab", ["length", "width", "kind"], 30),
        ("qualtrics.csv", ["StartDate", "Duration (in seconds)", "ResponseId", "Q1"], 40),
        ("surveymonkey.csv", ["Respondent ID", "Usual drink? Response"], 40),
        ("years-header.csv", ["Country Name", "Country Code", "Indicator Name"], 30),
        ("legacy-refused.csv", ["年齢", "収入（万円）", "職業", "購入"], 40),
        ("legacy-garbled.csv", ["年龄", "收入", "面积", "是否购买"], 40),
        ("twosheets.xlsx", ["area", "beds", "price"], 120),
        ("leading-quote.tsv", ["title", "minutes", "liked"], 30),
        ("sparse.arff", ["free", "meeting", "class"], 24),
    ],
)
def test_files_from_other_programs(read, file, names, rows):
    table = read(case(file))
    assert (table.names[: len(names)], len(table)) == (names, rows)


def test_cells_of_files_from_other_programs(read):
    assert '"Blue" harbour' in read(case("leading-quote.tsv")).columns[0].words
    assert cells_of(read(case("sparse.arff")))[-2:] == [["4", "0", "spam"], ["0", "3", "ham"]]
    cultivar = read(case("merged.xlsx")).columns[0]
    assert np.bincount(cultivar.values).tolist() == [15] * 4


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("cp1251", "возраст,ответ да"), ("cp949", "나이,구매 예"), ("big5", "年齡,購買 是")],
)
def test_a_legacy_encoding_is_found_and_named(read, encoding, text):
    head, word = text.split()
    table = read((head + "".join(f"\n{age},{word}" for age in range(20, 60))).encode(encoding))
    assert (table.names, table.columns[1].words) == (head.split(","), (word,))
    assert table.notes[0].startswith("Read as ")


def test_groups_above_the_names_tell_them_apart(read):
    table = read(f",Sepal,,Petal,\nid,length,width,length,width\n{FLOATS(0.5, 0.1, 1.5)}")
    assert table.names == ["id", "Sepal length", "Sepal width", "Petal length", "Petal width"]


def test_an_odd_first_row_of_data_is_no_part_of_the_head(read):
    assert len(read("name,score,group\nAnn,absent,a\nBob,5,a\nCy,7,b\nDi,2,b")) == 4


@pytest.mark.parametrize(
    ("last", "is_total"),
    [
        ("Total,45,22.5", True),
        ("Итого,45,22.5", True),
        (",45,22.5", True),
        ("Average,4.5,2.25", True),
        ("SD,3.03,1.51", True),
        ("Max,9,4.5", True),
        ("Average,3,120", False),
        ("Max,2,7", False),
        ("Total,1,1", False),
        ("Zoe,9,4.5", False),
    ],
)
def test_a_last_row_is_a_total_only_if_its_numbers_are(read, last, is_total):
    table = read("who,a,b\n" + "".join(f"p{n},{n},{n / 2}\n" for n in range(10)) + last)
    assert (len(table), len(table.notes)) == ((10, 1) if is_total else (11, 0))


@pytest.mark.parametrize(
    "form",
    ["{} kW", "{}kg", "{} m²", "{} °C", "{} km/h", "{} sq ft", "{} l/100km", "₹{}", "R$ {}",
     "CHF {}", "USD{}", "{} zł", "Rs. {}", "{}円", "{} years"],
)  # fmt: skip
def test_numbers_with_one_unit_are_numbers(read, form):
    cells = [form.format(number) for number in ("1.5", "20", "1,250.5")]
    column = read(of_columns(a=cells, b=[1, 2, 3])).columns[0]
    assert (column.values.tolist(), column.words) == ([1.5, 20, 1250.5], ())


@pytest.mark.parametrize(
    "cells",
    [["1st", "2nd", "3rd"], ["5 kg", "9 lb", "7 oz"], ["D01", "D02", "D03"], ["$5", "€6", "£7"]],
)
def test_labels_and_mixed_units_are_no_numbers(read, cells):
    assert set(read(of_columns(a=cells * 4, b=range(12))).columns[0].words) == set(cells)


def test_a_rare_unit_is_not_dropped_in_silence(read):
    table = read(of_columns(pay=[*range(300, 320), "5k"], b=range(21)))
    assert (table.columns[0].missing, "“5k”" in table.notes[0]) == (1, True)


def test_a_percentage_is_the_same_from_text_and_from_excel(read):
    shares = [0.07, 0.455, 1.2]
    from_text = read(of_columns(rate=["7%", "45.5 %", "120%"], b=[1, 2, 3]))
    from_excel = read(xlsx([["rate", "b"], *([share, 1] for share in shares)]))
    assert from_text.columns[0].values.tolist() == from_excel.columns[0].values.tolist() == shares


def test_formulas_with_no_saved_value_are_named(read):
    rows = [[n / 2, n % 3, f"=A{n + 2}*2"] for n in range(9)]
    table = read(xlsx([["a", "b", "price"], *rows]))
    assert "In price, formulas with no saved value" in table.notes[0]
    with pytest.raises(nn.TableError, match="price, is empty, because its formulas have no saved"):
        guess_plan(table).dataset(table)


def test_every_decision_can_be_given(read):
    text = "junk\nszer:masa\nm:kg\n1.234:-999\n9:9\nNA:2,5\nŁódź:3\n".encode("cp1250")
    options = {"encoding": "cp1250", "separator": ":", "decimal": ",", "header": 2}
    table = read(text, **options, skip=[1, 5], missing=-999, usual_missing=False)
    assert table.names == ["szer m", "masa kg"]
    assert cells_of(table) == [["1234", ""], ["NA", "2.5"], ["Łódź", "3"]]
    assert (table.options.skip, table.lines.tolist()) == ("1, 5", [4, 6, 7])
    assert len(read(CLEAN + "Total,46231,,\n", skip=0)) == len(ROWS) + 1
    assert len(read(case("twosheets.xlsx"), sheet="Postcodes lookup")) == 300
    with pytest.raises(nn.TableError, match="no sheet named “x”, only Data, Postcodes lookup"):
        read(case("twosheets.xlsx"), sheet="x")


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_guesses_given_back_as_options_read_the_same(read, variant):
    table = read(VARIANTS[variant])
    again = read(VARIANTS[variant], **asdict(table.options))
    assert (again.names, cells_of(again)) == (table.names, cells_of(table))


def test_a_label_that_names_a_statistic_does_not_make_a_total(read):
    rows = [[2 + n % 3, 50 + n % 3, ["good", "average", "poor"][n % 3]] for n in range(29)]
    assert len(read(as_csv([["rooms", "price", "condition"], *rows]))) == 29
    assert len(read("name,age\nAnn,20\nBo,22\nCy,21\nMax,22")) == 4


def test_subtotals_are_skipped_with_the_grand_total(read):
    rows = []
    for region, first in (("North", 1), ("South", 11)):
        rows += [[region, n, 2 * n] for n in range(first, first + 4)]
        rows.append([f"{region} Total", 4 * first + 6, 8 * first + 12])
    table = read(as_csv([["region", "a", "b"], *rows, ["Grand Total", 60, 120]]))
    assert (len(table), table.options.skip) == (8, "6, 11-12")


def test_a_rare_first_row_of_words_is_data(read):
    rows = "".join(f"p {n},{['red', 'blue'][n % 2]},{['cat', 'dog'][n // 30]}\n" for n in range(60))
    assert len(read(f"name,colour,kind\nAnn Lee,mauve,whale\n{rows}")) == 61


def test_units_are_told_apart_by_case_where_that_matters(read):
    assert read(of_columns(a=["5 mW", "6 MW"] * 9, b=range(18))).columns[0].words
    costs = read(of_columns(a=["$ 5.00", " $ -   ", "$ 7.50"], b=["5 Kg", "6 kg", "7 KG"])).columns
    assert [each.values.tolist() for each in costs] == [[5, 0, 7.5], [5, 6, 7]]


def test_numbers_that_become_labels_say_why_and_keep_their_spelling(read):
    table = read(
        of_columns(age=[18, 19, 20, 21] * 5 + ["21 years"] * 2, stars=["1 star", "2 stars"] * 11)
    )
    assert table.notes == ("age: read as labels, because of cells such as “21 years”.",)
    assert guess_plan(table, "stars").dataset(table).classes == ("1 star", "2 stars")
