# SPDX-License-Identifier: MIT
"""A bounded model check of tinycv_axi_rules.sv and of the shell's assertions.

Yosys makes the model and its ABC searches it. yosys-smtbmc with z3 takes
longer to reach the first burst than ABC takes for the whole check.
"""

import json
import re
import shutil

import pytest

from tools.build import hdl
from tools.build.host import ROOT

CYCLES = 22
SOURCES = [
    *(path for path in hdl.shipped() if path.stem.endswith("_pkg")),
    *(hdl.FILE_LIST.with_name(f"tinycv_{name}.sv") for name in (
        "shell", "control", "registers", "scatter", "read_port", "write_port",
        "fifo", "ram")),
    *sorted(ROOT.glob("tools/device/sim/*_rules.sv")),
    ROOT / "tools/testing/formal/tinycv_proof.sv",
]

# Each cutpoint frees a value in every cycle, which can only add behaviour.
SCRIPT = """
read_verilog -formal -sv {sources}
chparam -set DataWidth {width} tinycv_proof
# Short queues, so that they fill within the bound.
chparam -set Bursts 4 tinycv_read_port tinycv_write_port
chparam -set CountBits 3 tinycv_axi_rules
hierarchy -check -top tinycv_proof
proc; flatten
setundef -undriven -anyseq
# A command may start at once, without the writes that set up a ring.
select -assert-count 3 {ring}
cutpoint {ring}
chformal -assert2assume c:*given_*
async2sync; chformal -lower
# The rules start after the first edge in reset. Their cells are a cycle late.
chformal -skip 2
opt -keepdc -fast; memory_collect
# The rules hold whatever the page caches and the queues of data contain.
cutpoint c:*.u_source.* c:*.u_target*.* %u c:*.u_words.* %u t:$mem_v2 %i
opt -keepdc -fast; wreduce -keepdc; opt_clean -purge
memory_map; opt -keepdc -fast; techmap; dffunmap; aigmap
setundef -anyseq; opt_clean -purge
write_aiger -zinit -I -B -no-startoffset -ywmap model.json model.aig
"""
RING = ("w:u_shell.enabled w:u_shell.u_control.pending_q "
        "w:u_shell.u_control.overrun_q")

# The module, its old and its new text, and the rules of which one has to break.
BUGS = {
    "a_reset_that_waits_for_no_write": (
        "write_port", "state_q == Empty && open_q == 0", "state_q == Empty",
        "no_dma_unless_busy|rests_only_when_drained"),
    "a_reset_that_is_never_acknowledged": (
        "write_port", "if (stop_i) state_d = Empty;\n        else if", "if",
        "a_reset_is_acknowledged"),
    "a_short_reset_that_lets_a_burst_out": (
        "control", "{load_clear_o, tile_clear_o, stop_o} <= '1;",
        "{load_clear_o, tile_clear_o} <= '1;",
        "no_dma_unless_busy|rests_only_when_drained"),
    "an_early_wlast": (
        "write_port", "beat_q == length", "beat_q == length || beat_q == 1",
        "wlast_ends_its_burst"),
    "an_address_that_is_withdrawn": (
        "read_port", "&& !response_i.ar_ready",
        "&& !response_i.ar_ready && !stop_i", "u_ar.stays_valid"),
    "a_burst_across_4_kib": (
        "scatter", "left_q[3:0] : room", "left_q[3:0] : 15", "reads_are_sound"),
    "a_response_before_its_data": (
        "registers", "request_i.aw_valid && request_i.w_valid",
        "request_i.aw_valid", "lite_response_was_earned"),
}


def broken_rule(work, width, edit=None):
    """The first rule that can be broken within CYCLES, or None."""
    for source in SOURCES:
        shutil.copy(source, work)
    if edit:
        module, old, new = edit
        path = work / f"tinycv_{module}.sv"
        assert path.read_text().count(old) == 1, "plant the bug anew"
        path.write_text(path.read_text().replace(old, new))
    (work / "model.ys").write_text(SCRIPT.format(
        sources=" ".join(source.name for source in SOURCES), width=width,
        ring=RING))
    hdl.yosys_tool(work, ["yosys", "-q", "model.ys"])

    said = hdl.yosys_tool(work, [
        "yosys-abc", "-c",
        f"read_aiger model.aig; fold; strash; dc2; bmc3 -g -F {CYCLES}"])
    if f"No output asserted in {CYCLES} frames" in said:
        return None
    found = re.search(r"Output (\d+) of miter .* asserted in frame (\d+)", said)
    assert found, said
    names = json.loads((work / "model.json").read_text())["asserts"]
    name = names[int(found[1])]
    return f"{'.'.join(part[1:] for part in name)} in cycle {found[2]}"


@pytest.mark.parametrize("width", [64, 128])
def test_no_rule_can_be_broken(width, tmp_path):
    assert broken_rule(tmp_path, width) is None


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_is_found(bug, tmp_path):
    *edit, rules = BUGS[bug]
    found = broken_rule(tmp_path, 64, edit)
    print(found)
    assert found and re.search(rules, found)
