import gzip
import io
import random
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from connpredict.errors import InputError
from connpredict.inputs.splits import read_splits
from connpredict.inputs.tables import read_table
from connpredict.limits import LIMITS

CLEAN = "subject_id,age,site\n01,20.5,Zürich\n02,-3.25,São Paulo\n03,,Köln\n"
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


CELLS = [
    ["subject_id", "age", "site"],
    ["01", 20.5, "Zürich"],
    ["02", -3.25, "São Paulo"],
    ["03", None, "Köln"],
]
FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": GERMAN,
    "quoted decimal commas": CLEAN.replace("20.5", '"20,5"').replace("-3.25", '"−3,25"'),
    "bom": CLEAN.encode("utf-8-sig"),
    "windows": GERMAN.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "old mac": CLEAN.replace("\n", "\r"),
    "spaces": CLEAN.replace(",", " , ").replace("\n", "\xa0\n"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,\n  \n"),
    "title": "Our study, wave 1\n\n" + GERMAN,
    "padded title": "sep=,\nOur study,,\n" + CLEAN + "Total,17.25,\n",
    "comment": "# exported: today, by, me\n" + CLEAN,
    "trailing delimiters": CLEAN.replace("\n", ",\n").replace("site,", "site"),
    "header case": CLEAN.replace("subject_id,age", "Subject ID,AGE"),
    "joined files": CLEAN.replace("03", "subject_id,age,site\n03"),
    "gzip": gzip.compress(CLEAN.encode()),
    "xlsx": workbook(data=[["Our study"], [], *CELLS]),
}


@pytest.mark.parametrize("key", ["", "subject_id"])
@pytest.mark.parametrize("form", FORMS)
def test_saved_forms_read_like_the_clean_one(write, form, key):
    table = read_table(write("table.csv", FORMS[form]), key)
    assert table.text("subject_id") == ["01", "02", "03"]
    assert table.values("age") == [20.5, -3.25, None]
    assert table.text("site") == ["Zürich", "São Paulo", "Köln"]


def test_the_key_picks_the_sheet(write):
    path = write("t.xlsx", workbook(notes=[["about", "us"], ["a", "b"]], data=CELLS))
    assert read_table(path, "subject_id").values("age") == [20.5, -3.25, None]
    with pytest.raises(InputError, match="any of the sheets notes, data"):
        read_table(path)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("id,x\na,1.200\nb,3", [1.2, 3]),
        ("id;x\na;1,200\nb;3", [1.2, 3]),
        ("id;x\na;1.200\nb;3,5", [1200, 3.5]),
        ('id,x\na,"1,200"\nb,3.5', [1200, 3.5]),
        ("id;x\na;1\u202f234,5\nb;1E-2", [1234.5, 0.01]),
        ('id,x\na,1_000\nb,"two\nlines"', ["1_000", "two\nlines"]),
    ],
)
def test_numbers_follow_the_marks_that_the_table_proves(write, text, values):
    assert read_table(write("t.csv", text)).values("x") == values


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('id,x\na,"1,200"\nb,3', "line 2: '1,200' in column 'x' could be 1200 or 1.2"),
        ("id;x\na;3\nb;1.200", "line 3: '1.200' in column 'x' could be 1.2 or 1200"),
        ("id,x,y\na,1,2\nb,20,5,3", "line 3 has 4 cells, and the header has 3"),
        ("id,x,y\na,1,2\nb,20,5,", "line 3 has 4 cells"),
        ("id,x,y\na,1,2\nb,2", "line 3 has 2 cells"),
        ('id,x\na,"1\nb,2', "line 2: a quotation mark"),
        ("id,x,x\na,1,2", "2 columns could be 'x'"),
        ("id,xx\na,1", "no column 'x'. Did you mean 'xx'"),
        ("id,x\n", "a header but no rows"),
        ("", "is empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "isn't text"),
        (gzip.compress(CLEAN.encode())[:-9], "cut short"),
        (workbook(data=CELLS)[:-99], "isn't an xlsx workbook"),
    ],
    ids=range(13),
)
def test_doubtful_tables_are_refused_with_the_cause(write, content, message):
    with pytest.raises(InputError, match=message):
        read_table(write("t.csv", content), "id").values("x")


@pytest.mark.parametrize("seed", range(30))
def test_any_dialect_gives_back_the_numbers(write, seed):
    rng = random.Random(seed)
    delimiter, mark = rng.choice([",.", ";.", ";,", "\t.", "\t,"])
    numbers = [round(rng.gauss(0, 10 ** rng.randint(0, 4)), rng.randint(0, 4)) for _ in range(20)]
    rows = [("id", "note", "x")]
    rows += [(f"s{n}", '"a, b; c"', str(x).replace(".", mark)) for n, x in enumerate(numbers)]
    text = rng.choice(["\n", "\r\n"]).join(delimiter.join(row) for row in rows)
    content = text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    assert read_table(write("t.txt", content)).numbers("x") == numbers


def test_what_unpacks_past_the_limit_is_refused(write, monkeypatch):
    monkeypatch.setitem(LIMITS, "megabytes", 1)
    huge = b"0" * 5_000_000
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", huge)
    for content in (huge, gzip.compress(huge), packed.getvalue()):
        with pytest.raises(InputError, match="megabytes, and the limit is 1"):
            read_table(write("t", content))


def test_planning_needs_no_science_package():
    modules = (
        "inputs.participants",
        "inputs.patterns",
        "inputs.splits",
        "simulation.layout",
    )
    code = "".join(f"import connpredict.{module}\n" for module in modules)
    code += "import sys; print({'numpy', 'pandas', 'openpyxl'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_splits_ignore_row_order_and_letter_case(write):
    text = (
        "Role;Subject;Split\nTest;01;10\ntrain;03;2\ntrain;02;10\ntest;01;2\ntrain;02;2\ntrain;02;2"
    )
    assert list(read_splits(write("s.csv", text)).items()) == [
        ("2", {"train": ["02", "03"], "test": ["01"]}),
        ("10", {"train": ["02"], "test": ["01"]}),
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("0,01,train\n0,sub-01,test", "line 3: sub-01 is in both train and test of split 0"),
        ("0,01,train\n0,02,validation", "the role is 'validation'"),
        ("0,01,train\n1,02,test", "split 0 has no test subject"),
        ("0,,train", "is blank"),
    ],
)
def test_faulty_splits_are_refused(write, rows, message):
    with pytest.raises(InputError, match=message):
        read_splits(write("s.csv", f"split,subject,role\n{rows}"))
