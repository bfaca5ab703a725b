# SPDX-License-Identifier: MIT
"""The interfaces keep to their records, and the guard can tell."""

import re
from dataclasses import replace

import pytest

from tools.build.host import Failure, build_dir, output
from tools.testing.abi import exports, layout
from tools.testing.abi.record import record

BY_NAME = {interface.name: interface for interface in layout.INTERFACES}
LIBRARY = build_dir() / "lib/libtinycv.so"
SUBMIT_END = "struct drm_tinycv_refusal refusal;"


@pytest.fixture(params=[layout.RELEASE, layout.RECORDS],
                ids=lambda folder: folder.name)
def records(request):
    return request.param


@pytest.mark.parametrize("name", BY_NAME)
def test_layout_is_as_recorded(name, records):
    assert layout.breaks(BY_NAME[name], records) == []


def test_exports_are_as_recorded(records):
    assert exports.breaks(exports.describe(LIBRARY), records) == ""


@pytest.mark.parametrize("pattern", layout.REMOVED)
def test_a_removal_names_something_of_the_release(pattern):
    assert any(re.fullmatch(pattern, name) for interface in layout.INTERFACES
               for name in layout.load(interface, layout.RELEASE))


def test_removals_do_not_excuse_today_s_records(tmp_path):
    (tmp_path / "ioctls.abi").write_text("DRM_TINYCV_FEATURE_NEW = 1\n")
    assert layout.breaks(BY_NAME["ioctls"], tmp_path) == [
        "DRM_TINYCV_FEATURE_NEW is gone"]


def edit(folder, name, old, new):
    texts = {folder / header.name: header.read_text()
             for header in BY_NAME[name].headers}
    assert any(old in text for text in texts.values())
    for path, text in texts.items():
        path.write_text(text.replace(old, new))
    return replace(BY_NAME[name], headers=tuple(texts))


@pytest.mark.parametrize("name, old, new, complaint", [
    ("ioctls", SUBMIT_END, f"{SUBMIT_END} __u64 more;", None),
    ("ioctls", "OP_ROTL = 5,", "OP_ROTL = 5, DRM_TINYCV_OP_NEW = 99,", None),
    ("ioctls", SUBMIT_END, f"__u64 more; {SUBMIT_END}", "refusal offset was"),
    ("ioctls", SUBMIT_END, f"{SUBMIT_END} long more;", "on i386"),
    ("ioctls", SUBMIT_END, f"{SUBMIT_END} __u32 a; __u64 b;", "on i386"),
    ("ioctls", SUBMIT_END, "", "refusal offset is gone"),
    ("ioctls", "OP_ROTL = 5", "OP_ROTL = 9", "ROTL was 5, is 9"),
    ("ioctls", "SUBMIT 0x04", "SUBMIT 0x09", "DRM_IOCTL_TINYCV_SUBMIT was"),
    ("hardware", "REG_HEAD 0x18", "REG_HEAD 0x40", "REG_HEAD was 24, is 64"),
    ("hardware", "__le32 inputs;", "__le32 a, b, inputs;", "header size was"),
    ("library", "POOL_CEIL (1U << 0)", "POOL_CEIL (1U << 9)", "is 512"),
])
def test_layout_guard(tmp_path, name, old, new, complaint):
    found = layout.breaks(edit(tmp_path, name, old, new))
    if complaint:
        assert complaint in "\n".join(found)
    else:
        assert found == []


def small_library(folder, text):
    (folder / "a.c").write_text(f"#include <tinycv.h>\n{text}")
    output(["cc", "-g", "-shared", "-I", BY_NAME["library"].headers[0].parent,
            "a.c", "-o", "a.so"], cwd=folder)
    return exports.describe(folder / "a.so")


SMALL = """struct tinycv { int inside; };
int f(struct tinycv *ctx, uint32_t n) { return 0; }
int g(void) { return 0; }
"""


@pytest.mark.parametrize("old, new, passes", [
    ("int g(", "void h(void) {} int g(", True),
    ("int inside;", "long other, inside;", True),
    ("uint32_t n", "uint64_t n", False),
    ("int g(", "static int g(", False),
])
def test_exports_guard(tmp_path, old, new, passes):
    (tmp_path / exports.RECORD).write_text(small_library(tmp_path, SMALL))
    now = small_library(tmp_path, SMALL.replace(old, new))
    assert (exports.breaks(now, tmp_path) == "") == passes


def test_an_addition_is_recorded(tmp_path):
    grown = edit(tmp_path, "ioctls", SUBMIT_END, f"{SUBMIT_END} __u64 more;")
    record([grown], LIBRARY, tmp_path)
    assert "submit.more offset" in (tmp_path / "ioctls.abi").read_text()
    assert "tinycv_resize" in (tmp_path / exports.RECORD).read_text()


@pytest.mark.parametrize("name, old, new, complaint", [
    ("ioctls", "OP_ROTL = 5", "OP_ROTL = 9", "ROTL was 5, is 9"),
    ("hardware", "REG_HEAD 0x18", "REG_HEAD 0x40", "REG_HEAD was 24, is 64"),
    ("hardware", "MODE_MEAN = 2", "MODE_MEAN = 3", "MODE_MEAN was 2, is 3"),
    ("library", "POOL_CEIL (1U << 0)", "POOL_CEIL (1U << 9)", "is 512"),
])
def test_a_broken_layout_is_not_recorded(tmp_path, name, old, new, complaint):
    with pytest.raises(Failure, match=f"(?s)release 1.1.0.*{complaint}"):
        record([edit(tmp_path, name, old, new)], LIBRARY, tmp_path)
    assert not list(tmp_path.glob("*.abi"))


def test_a_lost_function_is_not_recorded(tmp_path):
    small_library(tmp_path, SMALL)
    with pytest.raises(Failure, match="(?s)release 1.1.0.*tinycv_resize"):
        record([BY_NAME["library"]], tmp_path / "a.so", tmp_path)
    assert not list(tmp_path.glob("*.abi"))
