"""Tables as people save them give the same result as a clean one, or a message."""

import contextlib
import io
import zipfile
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import case
from table_variants import (
    CLEAN,
    HEADER,
    ROWS,
    TABLE,
    VARIANTS,
    cells_of,
    xlsx,
    zipped,
)

import nn
from nn.data import guess_plan, prepare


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


def test_a_rare_first_row_of_words_is_data(read):
    rows = "".join(f"p {n},{['red', 'blue'][n % 2]},{['cat', 'dog'][n // 30]}\n" for n in range(60))
    assert len(read(f"name,colour,kind\nAnn Lee,mauve,whale\n{rows}")) == 61


ODD_LINES = ["", ",,", "\t,\t,", "a,b,c", "A remark,,", '1,"x\ny",3', "1,2", "4, 5,6", "7,,", "```"]


@pytest.mark.parametrize("seed", range(12))
def test_rows_taken_in_bulk_read_as_they_would_one_by_one(read, monkeypatch, seed):
    random = np.random.default_rng(seed)
    lines = [f"{a},w{b},{c / 4}" for a, b, c in random.integers(9, size=(140_000, 3)).tolist()]
    lines.insert(random.integers(34_000, 140_000), ODD_LINES[seed % len(ODD_LINES)])
    text = "\r\n".join(["a,b,c", *lines]) + "\n" * (seed % 3)
    options = {"skip": "50000-50003"} if seed > 9 else {}
    quick = read(text, **options)
    monkeypatch.setattr("nn.data.tables.text._Lines.take_block", lambda *_: None)
    slow = read(text, **options)
    assert (quick.notes, quick.preview) == (slow.notes, slow.preview)
    assert np.array_equal(quick.lines, slow.lines)
    for ours, theirs in zip(quick.columns, slow.columns, strict=True):
        assert ours.words == theirs.words
        assert np.array_equal(ours.values, theirs.values, equal_nan=True)
