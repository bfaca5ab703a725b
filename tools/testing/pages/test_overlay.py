# SPDX-License-Identifier: MIT
"""The overlay for a Kria compiles, and applies to an outline of its tree."""

import pytest

from tools.build.host import ROOT, output
from tools.testing.manual import examples

# The labels that the overlay may use, with their cells on a Zynq UltraScale+.
BOARD = """/dts-v1/;
/ {
    #address-cells = <2>;
    #size-cells = <2>;
    zynqmp_clk: clocks { #clock-cells = <1>; };
    zynqmp_reset: resets { #reset-cells = <1>; };
    gic: gic {
        interrupt-controller;
        #address-cells = <0>;
        #interrupt-cells = <3>;
    };
    fpga_full: fpga { };
    amba: axi {
        compatible = "simple-bus";
        #address-cells = <2>;
        #size-cells = <2>;
        ranges;
    };
};
"""
ACCEL = "/axi/accel@a0000000"


@pytest.fixture
def tree(tmp_path):
    """The board's tree with the overlay applied."""
    overlay, = examples("Documentation/logic.rst", "none")
    for name, text in (("board", BOARD), ("overlay", overlay)):
        (tmp_path / f"{name}.dts").write_text(text)
        assert not output(["dtc", "-@", "-o", f"{name}.dtb", f"{name}.dts"],
                          tmp_path, with_errors=True)
    output(["fdtoverlay", "-i", "board.dtb", "-o", "tree.dtb", "overlay.dtb"],
           tmp_path)
    return tmp_path / "tree.dtb"


def get(tree, node, name):
    return output(["fdtget", "--default", "", tree, node, name]).strip()


def test_each_reference_has_the_cells_of_its_provider(tree):
    # AMD's nodes have no address, although they sit on a bus.
    assert not output(["dtc", "-Wno-simple_bus_reg", "-I", "dtb", "-o",
                       tree.with_suffix(".dts"), tree], with_errors=True)


def test_the_driver_binds_to_it(tree):
    name = get(tree, ACCEL, "compatible")
    assert f'.compatible = "{name}"' in (
        ROOT / "drivers/accel/tinycv/tinycv_platform.c").read_text()


def test_autosuspend_leaves_the_rest_of_the_fabric_running(tree):
    assert get(tree, "/axi/clocking0", "compatible") == "xlnx,fclk"
    assert get(tree, "/axi/clocking0", "clocks") == get(tree, ACCEL, "clocks")
    assert get(tree, "/fpga", "resets") and not get(tree, ACCEL, "resets")
