# SPDX-License-Identifier: MIT
"""What a designer takes away: the file list, the wrapper, and Vivado's scripts.

Vivado cannot run here, so the scripts are only checked against the rest.
"""

import os
import re

import pytest

from tools.build import hdl
from tools.build.host import ROOT, Failure, output

BUILD = ROOT / os.environ.get("TINYCV_BUILD", "build")
HERE = ROOT / "tools/testing/rtl"
VIVADO = ROOT / "tools/device/vivado"
CORE = hdl.FILE_LIST.with_name("tinycv_accel.sv").read_text()
WRAPPER = hdl.FILE_LIST.with_name("tinycv_ip.v").read_text()
PORT = r"(input|output) +(?:logic|wire) +(\[.*\])? *(\w+)"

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


def lint(top, *options):
    output(["verilator", "--lint-only", "-Wall", "+1364-2005ext+v",
            "--top-module", top, *options, "-F", hdl.FILE_LIST])


def ports(text):
    return [(direction, width.replace(" ", ""), name)
            for direction, width, name in re.findall(PORT, text)]


def parameters(text):
    return dict(re.findall(r"^ +parameter .*?(\w+) += ([^,\n]*)", text,
                           re.MULTILINE))


def test_the_list_has_the_whole_folder():
    assert sorted([hdl.FILE_LIST, *hdl.shipped()]) == sorted(
        hdl.FILE_LIST.parent.iterdir())


@pytest.mark.parametrize("defines", [[], ["-DSYNTHESIS"]])
def test_the_list_elaborates_alone(defines):
    lint(hdl.WRAPPER, *defines)


def test_the_wrapper_has_the_ports_of_the_core():
    assert ports(WRAPPER) == ports(CORE) != []
    for *_, name in ports(CORE):
        assert f".{name}({name})" in WRAPPER


def test_the_wrapper_has_the_parameters_of_the_core():
    defaults = parameters(CORE)
    # A default that depends on another could not be changed in Vivado.
    defaults["LineBytes"] = defaults["LineBytes"].replace(
        "32 * DataWidth", str(32 * int(defaults["DataWidth"])))
    assert parameters(WRAPPER) == defaults
    for name in defaults:
        assert re.search(rf"\.{name}\({name}( != 0)?\)", WRAPPER)


def test_each_port_is_in_its_interface():
    found = {name: info for info, *_, name in re.findall(
        r'X_INTERFACE_INFO = "xilinx.com:(.*)" \*\)\s+(?:\(\*.*\*\)\s+)?' +
        PORT, WRAPPER)}
    assert found == {
        **{name: f"interface:aximm:1.0 {name[:5]} {name[6:].upper()}"
           for *_, name in ports(CORE)},
        "aclk": "signal:clock:1.0 aclk CLK",
        "aresetn": "signal:reset:1.0 aresetn RST",
        "irq": "signal:interrupt:1.0 irq INTERRUPT",
    }


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    """Icarus misreads the core's structs, so it gets Yosys's netlist."""
    work = tmp_path_factory.mktemp("replay")
    core = hdl.elaborate(work)
    core.write_text(re.sub(
        r"reg .*memory \[(\d+):0\];",
        r'\g<0> initial if ($test$plusargs("configured")) '
        r"for (int i = 0; i <= \1; i++) memory[i] = 0;", core.read_text()))
    output(["iverilog", "-g2012", "-o", work / "replay", core,
            HERE / "tinycv_replay.sv"])
    return ["vvp", "-n", work / "replay"]


# The resampler gives unwritten memory a weight of zero, and a simulator makes X
# of that product. So its memories start as an FPGA's do.
@pytest.mark.parametrize("job, options", [
    ("linear", []), ("pool", []), ("bicubic", ["+configured"])])
def test_no_x_leaves_the_core_after_power_on(replay, job, options, tmp_path):
    pins = output([BUILD / "tests/rtl/record-pins", job])
    (tmp_path / "pins").write_text(pins)
    said = output([*replay, "+pins=pins", *options], tmp_path)
    cycles, written = map(int, re.findall(r"\d+", said))
    assert cycles == len(pins.splitlines()) and written


def run_script(work, **answers):
    """The commands that kv260.tcl gives, each as a list of its words."""
    answers = {"PART_NAME": "xck26", "DIRECTORY": work, "PROGRESS": "100%",
               "STATS.WNS": "0.1", "STATS.WHS": "0.01", **answers}
    (work / "system_wrapper.bit").touch()
    return [line.split("\t") for line in output([
        "tclsh", HERE / "vivado.tcl", VIVADO / "kv260.tcl", work,
        *(word for pair in answers.items() for word in pair)]).splitlines()]


@pytest.fixture(scope="module")
def commands(tmp_path_factory):
    return run_script(tmp_path_factory.mktemp("a folder"))


def calls(commands, name):
    return [words[1:] for words in commands if words[0] == name]


def settings(commands, thing):
    words = [word for call in calls(commands, "set_property")
             if call[0] == "-dict" and call[-1] == thing
             for word in re.findall(r"\{.*?\}|\S+", call[1])]
    return dict(zip(words[::2], (word.strip("{}") for word in words[1::2])))


def test_the_package_has_the_files_of_the_list(commands):
    files = calls(commands, "add_files")[0][-1]
    assert re.findall(r"/(tinycv_\w+\.s?v)\b", files) == [
        path.name for path in hdl.shipped()]


def test_the_package_limits_each_number_and_allows_its_default(commands):
    for name, default in parameters(WRAPPER).items():
        if name.startswith("Axi"):
            continue
        limits = settings(commands, name)
        if limits["value_validation_type"] == "list":
            assert default in limits["value_validation_list"].split()
        else:
            assert (int(limits["value_validation_range_minimum"]) <=
                    int(default) <=
                    int(limits["value_validation_range_maximum"]))


def test_the_design_connects_all_of_the_core(commands):
    ends = [end for name in ("connect_bd_net", "connect_bd_intf_net")
            for call in calls(commands, name) for end in call]
    cells = {call[-1] for call in calls(commands, "create_bd_cell")}
    assert {end.split("/")[0] for end in ends if "/" in end} == cells
    interfaces = set(re.findall(r'X_INTERFACE_INFO = "\S+ (\w+)', WRAPPER))
    assert sorted(end for end in ends if end.startswith("accel/")) == sorted(
        f"accel/{name}" for name in interfaces)


@pytest.mark.parametrize("name, value, complaint", [
    ("PROGRESS", "60%", "failed"), ("STATS.WNS", "-0.2", "timing"),
    ("STATS.WHS", "-0.01", "timing")])
def test_a_bad_implementation_gives_no_bitstream(name, value, complaint,
                                                 tmp_path):
    with pytest.raises(Failure, match=f"\nthe .* {complaint}"):
        run_script(tmp_path, **{name: value})
    assert not (tmp_path / "tinycv.bit").exists()


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    """The board's tree with the overlay applied."""
    work = tmp_path_factory.mktemp("tree")
    (work / "board.dts").write_text(BOARD)
    for source in (work / "board.dts", VIVADO / "kv260.dtso"):
        assert not output(["dtc", "-@", "-I", "dts", "-o", f"{source.stem}.dtb",
                           source], work, with_errors=True)
    output(["fdtoverlay", "-i", "board.dtb", "-o", "tree.dtb", "kv260.dtb"],
           work)
    return work / "tree.dtb"


def get(tree, node, name):
    return output(["fdtget", "--default", "", tree, node, name]).strip()


def cells(tree, node, name):
    return [int(word) % 2**32 for word in get(tree, node, name).split()]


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


def test_the_overlay_describes_the_design(tree, commands):
    ps = settings(commands, "ps")
    registers = calls(commands, "assign_bd_address")[0]
    assert registers[-1] == "accel/s_axi"
    assert cells(tree, ACCEL, "reg") == [
        0, int(registers[1], 0), 0, int(registers[3], 0)]

    assert ["accel/irq", "ps/pl_ps_irq0"] in calls(commands, "connect_bd_net")
    assert cells(tree, ACCEL, "interrupts") == [0, 89, 4]

    assert cells(tree, "/axi/clocking0", "assigned-clock-rates") == [
        int(ps["CONFIG.PSU__CRL_APB__PL0_REF_CTRL__FREQMHZ"]) * 10**6]
    hp0 = ["128", "64", "32"].index(ps["CONFIG.PSU__SAXIGP2__DATA_WIDTH"])
    hpm0 = ["32", "64", "128"].index(ps["CONFIG.PSU__MAXIGP0__DATA_WIDTH"])
    assert cells(tree, "/axi/afi0", "config-afi") == [
        4, hp0, 5, hp0, 14, hpm0 << 8]

    (bootgen,) = calls(commands, "exec")
    assert get(tree, "/fpga", "firmware-name") == bootgen[
        bootgen.index("-o") + 1]
