# SPDX-License-Identifier: MIT
"""An accepted job lies within its buffers, and the proof of it can fail."""

import re
import shutil

import pytest

from tools.build.host import ARCHES, ROOT
from tools.testing.prove import cbmc
from tools.testing.prove.cbmc import Proof

CORE = ROOT / "lib/core"
IMAGE = ("image.c", "pixels/format.c")
# The longest loop looks at the 46 words of parameters that have to be zero.
CHECKER = Proof(
    "check_proof.c", ("check.c", "run.c", "pixels/format.c"),
    ("--unwind", "5", "--unwindset", "tcv_check_zero.0:47"))
PAIR = Proof(
    "pair_proof.c",
    ("check_pair.c", "refusal.c", "pixels/format.c", "pixels/mapping.c"),
    ("--unwind", "66", "--unwindset", "check_mappings.0:4"))

PROOFS = {
    "formats": Proof("image_proof.c", IMAGE),
    "no_format": Proof("image_proof.c", IMAGE, cvc5=()),
    # That a product grows with its factors is easy for integers, and not bits.
    "extent": Proof("image_proof.c", IMAGE, cvc5=("--solve-bv-as-int=sum",)),
    "overlap": Proof("image_proof.c", IMAGE),
    "refusal": Proof("refusal_proof.c", ("refusal.c",), ("--unwind", "66")),
    "table_size": PAIR,
    "pair": PAIR,
    "check": CHECKER,
    "padding": CHECKER,
    "check_memory": CHECKER,
}

# The proof, a file, its right and wrong text, and a part of CBMC's complaint.
BUGS = {
    "one_byte_past_the_buffer": (
        "check_memory", "check.c", "extent > buffer->size)",
        "extent > buffer->size + 1)", "<= size - region.offset"),
    "an_offset_that_wraps": (
        "check_memory", "check.c", "region->offset > U64_MAX - extent", "false",
        "overflow on unsigned +"),
    "positions_that_are_not_checked": (
        "check_memory", "check.c", "&task->positions, ", "task->src, ",
        "<= size - region.offset"),
    "scratch_that_overflows_a_32_bit_size": (
        "check", "check.c", "scratch, TCV_MAX_SCRATCH", "scratch, U64_MAX",
        "type conversion"),
    "a_product_in_32_bits": (
        "extent", "image.c", "(u64)(region->rows - 1)", "(region->rows - 1)",
        "overflow on unsigned *"),
    "an_odd_height_rounded_down": (
        "formats", "image.c", "(image->height + layout.y_shift)",
        "image->height", "region.rows == size.rows"),
    "a_wrong_row_in_the_table": (
        "formats", "pixels/format.c", "{ 1, 1, 0 }, { 1, 1, 0 } }",
        "{ 1, 1, 0 }, { 1, 1, 1 } }", "region.rows == size.rows"),
    "a_read_past_the_table": (
        "pair", "check_pair.c", "colours_of(&task->op)",
        "TCV_COLOURS", "outside object bounds"),
    "a_refusal_that_returns_success": (
        "refusal", "refusal.c", "return -E2BIG", "return 0", "< 0"),
}


def run_with_edit(name, file, old, new, work):
    core = shutil.copytree(CORE, work / "core")
    text = (core / file).read_text()
    assert text.count(old) == 1, f"{file} has changed: plant the bug anew"
    (core / file).write_text(text.replace(old, new))
    return cbmc.run(name, PROOFS[name], ARCHES["arm"], core, work)


def test_every_proof_is_listed():
    found = [name for path in cbmc.HERE.glob("*.c") for name in re.findall(
        r"^void prove_(\w+)", path.read_text(), re.MULTILINE)]
    assert sorted(found) == sorted(PROOFS)


@pytest.mark.parametrize("arch", ["arm", "arm64"])
@pytest.mark.parametrize("name", PROOFS)
def test_proof(name, arch, tmp_path):
    verdict = cbmc.run(name, PROOFS[name], ARCHES[arch], CORE, tmp_path)
    assert not verdict.refuted, "\n".join(verdict.refuted)
    assert not verdict.unreachable, "\n".join(verdict.unreachable)


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_is_found(bug, tmp_path):
    *edit, complaint = BUGS[bug]
    refuted = run_with_edit(*edit, tmp_path).refuted
    assert any(complaint in line for line in refuted), refuted


def test_a_checker_that_accepts_nothing_proves_nothing(tmp_path):
    verdict = run_with_edit(
        "check_memory", "check.c", "image->width, 1, TCV_MAX_SIZE",
        "image->width, 1, 0", tmp_path)
    assert verdict.unreachable and not verdict.refuted
