# SPDX-License-Identifier: MIT
"""The recipe file: as people and releases save it, and at its limits."""

import hashlib
import os
import re
import resource
import stat
import sys
from pathlib import Path

import pytest

import tinycv
from conftest import (Refusal, run, through_python, through_the_command,
                      written)
from tinycv import _native
from tools.testing.manual import examples

SAVED = Path(__file__).parent / "saved"
LIMIT = 65536
CLEAN = """size = 24x16
short-side = 20
filter = bicubic
crop = 40x30+2+1
planar = true
type = f32
mean = 123.675,116.28,103.53
"""
VARIANTS = {
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": "# A comment\r" + CLEAN.replace("\n", "\r"),
    "blank lines": "\n \t\n" + CLEAN.replace("\n", "\n\n"),
    "no last newline": CLEAN.rstrip(),
    "upper case": ("version = 1\noperation = letterbox\n" + CLEAN).upper(),
    "comments": "# µ = 1\n" + CLEAN.replace("\n", " # size = 1\n"),
    "Latin-1 comment": b"# \xb5\n" + CLEAN.encode(),
    "no spaces": CLEAN.replace(" ", ""),
    "more spaces": re.sub(r"([=,+]|(?<=\d)x|^|$)", " \\1\t", CLEAN, flags=re.M),
    "Python's names": CLEAN.replace("-", "_").replace("f32", "float32"),
    "a bare flag": CLEAN.replace(" = true", ""),
    "another order": "".join(reversed(CLEAN.splitlines(True))),
    "stated defaults": CLEAN + "fit = contain\ncontent = none\nbgr = no\n",
    "at the limit": CLEAN.ljust(LIMIT, "\n"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_the_way_of_saving_changes_nothing(name):
    want = tinycv.Recipe(size=(24, 16), short_side=20, filter="bicubic",
                         crop=(2, 1, 40, 30), planar=True, type="f32",
                         mean=(123.675, 116.28, 103.53))
    assert tinycv.Recipe.load(written(VARIANTS[name])) == want


@pytest.mark.parametrize("text, line, cause", [
    (CLEAN + "Size = 8", 8, "'Size' is given twice; see line 1"),
    ("version = 1\r\nversion = 1", 2, "given twice"),
    ("size: 8", 1, "expected option = value"),
    ("size", 1, "expected option = value"),
    ("size =", 1, "size '': expected WxH"),
    ("= 8", 1, "unknown option ''"),
    ("size = 0x10", 1, "the least is 1"),
    ("size = 1e9", 1, "expected WxH"),
    ("size = 99999", 1, "the most is 16384"),
    ("mean = 0,485, 0,456, 0,406", 1, "expected 1 or 3 numbers"),
    ("scale = 0,5", 1, "such as 0.5"),
    ("std = 1e999", 1, "expected numbers"),
    ("planar = perhaps", 1, "false|true"),
    ("version = 1.5", 1, "expected 1"),
    ("version = 0", 1, "expected 1"),
    ("future = 1\nversion = 99999999999999999999", 2, "needs a newer tinycv"),
    ("operation = shrink", 1, "unknown operation 'shrink'"),
    ("op = max", 1, "letterbox takes no option op"),
    (CLEAN.encode("utf-16"), 1, "not text in UTF-8"),
    (CLEAN + "\0", 8, "not text in UTF-8"),
    ("\n" * 9 + "#" * LIMIT, 10, "past the limit of 65536 bytes"),
])
def test_a_refusal_names_the_line(text, line, cause):
    with pytest.raises(tinycv.Refused) as caught:
        tinycv.Recipe.load(written(text))
    assert str(caught.value).startswith(f"model.recipe: line {line}: ")
    assert caught.value.line == line and cause in str(caught.value)


def test_the_manuals_examples():
    page = "Documentation/recipes.rst"
    exec("".join(examples(page, "python")), {})
    assert len(through_python("model.recipe")) == 224 * 224 * 12
    fixed, following = examples(page, "ini")
    assert len(through_python(written(fixed))) == 224 * 224 * 12
    assert len(through_python(written(following))) == 1088 * 800 * 3


def test_an_endless_file_is_refused():
    with pytest.raises(tinycv.Refused, match="/dev/zero: line 1"):
        tinycv.Recipe.load("/dev/zero")


def test_the_operation_is_the_files_or_the_callers():
    path = written("op = max\nkernel = 2")
    assert (through_the_command(path, operation="pool")
            == through_python(path, operation="pool"))
    with pytest.raises(Refusal, match="line 1: the recipe is for pool, not"):
        through_the_command(written("operation = pool"))
    with pytest.raises(Refusal, match="--size WxH is required"):
        through_the_command(written(""))


def test_a_locale_changes_nothing():
    """Turkish has decimal commas, and I is not the capital of its i."""
    run("localedef", "-i", "tr_TR", "-f", "ISO-8859-9", "./trial")
    script = """
import locale, tinycv
locale.setlocale(locale.LC_ALL, "trial")
assert locale.str(0.5) == "0,5"
tinycv.Recipe.load("model.recipe").save("saved")
assert locale.str(0.5) == "0,5"
"""
    written(CLEAN.upper())
    run(sys.executable, "-c", script,
        env={**os.environ, "LOCPATH": os.getcwd()})
    assert Path("saved").read_text() == str(tinycv.Recipe.load(written(CLEAN)))


@pytest.mark.parametrize("path", sorted(SAVED.glob("*.recipe")),
                         ids=lambda path: path.name)
def test_a_saved_file_gives_what_it_gave(path):
    """These files and their checksums never change."""
    checksums = (SAVED / "outputs.digest").read_text().splitlines()
    digest = hashlib.sha256(through_python(path)).hexdigest()
    assert f"{digest}  {path.name}" in checksums

    recipe = tinycv.Recipe.load(path)
    stated = re.findall(r"^(let|[a-z-]+(?= = ))", str(recipe), re.MULTILINE)
    assert [*dict.fromkeys(stated)] == ["version", "operation", *(
        name for name, _, _ in _native.options(recipe.operation))]


def test_saving_follows_a_link_and_keeps_the_permissions():
    written("old").chmod(0o640)
    Path("link").symlink_to("model.recipe")
    tinycv.Recipe(size=8).save("link")
    assert Path("link").is_symlink()
    assert stat.S_IMODE(os.stat("model.recipe").st_mode) == 0o640
    assert tinycv.Recipe.load("model.recipe") == tinycv.Recipe(size=8)


def test_a_save_that_fails_leaves_the_old_file():
    path = written("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        with pytest.raises(OSError, match="File too large"):
            tinycv.Recipe(size=8).save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.read_text() == "old" and os.listdir() == [path.name]
