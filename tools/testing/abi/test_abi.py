# SPDX-License-Identifier: MIT
"""The interfaces keep to their records, and the guard can tell."""

from dataclasses import replace

import pytest

from tools.build.host import build_dir, output
from tools.testing.abi import exports, layout

BY_NAME = {interface.name: interface for interface in layout.INTERFACES}
SUBMIT_END = "struct drm_tinycv_refusal refusal;"


@pytest.mark.parametrize("name", BY_NAME)
def test_layout_is_as_recorded(name):
    assert layout.breaks(BY_NAME[name]) == []


def test_exports_are_as_recorded():
    now = exports.describe(build_dir() / "lib/libtinycv.so")
    assert exports.breaks(now) == ""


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
    ("hardware", "__le32 status;", "__le32 status, a, b;", "size was 8, is 16"),
    ("library", "POOL_CEIL (1U << 0)", "POOL_CEIL (1U << 9)", "is 512"),
])
def test_layout_guard(tmp_path, name, old, new, complaint):
    first, *others = BY_NAME[name].headers
    assert old in first.read_text()
    edited = tmp_path / first.name
    edited.write_text(first.read_text().replace(old, new))
    found = layout.breaks(replace(BY_NAME[name], headers=(edited, *others)))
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
    record = tmp_path / "record"
    record.write_text(small_library(tmp_path, SMALL))
    now = small_library(tmp_path, SMALL.replace(old, new))
    assert (exports.breaks(now, record) == "") == passes
