# SPDX-License-Identifier: MIT
"""Present the accelerator to an Arm guest as a device-tree node.

QEMU has it only as a PCI function. So we set that function up before the guest
starts, as firmware might, and hand over a tree that has no PCI bus but has a
node at the addresses that we chose.
"""

import socket
from pathlib import Path

from tools.build.host import Failure, output
from tools.vm.machine import Machine, escaped

PCI_NODE = "/pcie@10000000"
SLOT = 1
BARS = (0x10000000, 0x10001000, 0x10002000)
DOORBELL = BARS[0] + 12
MSIX_TABLE = BARS[1]
PAGE = BARS[2]

PCI_COMMAND = 0x04
PCI_MEMORY_AND_MASTER = 0x6
PCI_BAR0 = 0x10
PCI_MSIX = 0x40
PCI_MSIX_ENABLE = 0x80000000

# A message to the GICv2m frame raises the interrupt whose number it carries.
GICV2M_SET_SPI = 0x08020040
FIRST_SPI = 32
SPI = 48
EDGE_RISING = 1

CLOCK_PHANDLE = 0x7c00
CLOCK_HZ = 200_000_000

# QEMU has no reset controller. A register of its GPIO block, which nothing else
# needs, stands in for one: it holds the line's level, but resets nothing.
GPIO_NODES = ("/gpio-keys", "/pl061@9030000")
RESET_REGISTER = 0x09030400
RESET_PHANDLE = 0x7c01

POOL_PHANDLE = 0x7c02
POOL_BYTES = 16 << 20


def write_tree(machine: Machine, dtb: Path) -> int:
    """Write the guest's tree. Return where the function's registers are."""
    output([*machine.board(), "-machine", f"dumpdtb={escaped(dtb)}"])
    high, low, *_ = output(["fdtget", "-t", "u", dtb, PCI_NODE, "reg"]).split()
    output(["fdtput", "--remove", dtb, PCI_NODE, *GPIO_NODES])

    def put(node: str, name: str, *values: str | int) -> None:
        kind = "s" if values and isinstance(values[0], str) else "u"
        output(["fdtput", "--auto-path", "-t", kind, dtb, node, name,
                *map(str, values)])

    clock, node = "/clock-accel", f"/accel@{PAGE:x}"
    put(clock, "compatible", "fixed-clock")
    put(clock, "#clock-cells", 0)
    put(clock, "clock-frequency", CLOCK_HZ)
    put(clock, "phandle", CLOCK_PHANDLE)
    reset = f"/reset@{RESET_REGISTER:x}"
    put(reset, "compatible", "snps,dw-high-reset")
    put(reset, "reg", 0, RESET_REGISTER, 0, 4)
    put(reset, "#reset-cells", 1)
    put(reset, "phandle", RESET_PHANDLE)
    put(node, "compatible", "tinycv,accel-v2")
    put(node, "reg", 0, PAGE, 0, 0x1000, 0, DOORBELL, 0, 4)
    put(node, "reg-names", "regs", "doorbell")
    put(node, "interrupts", 0, SPI, EDGE_RISING)
    put(node, "clocks", CLOCK_PHANDLE)
    put(node, "resets", RESET_PHANDLE, 0)
    if machine.options.accel == "dt-coherent":
        put(node, "dma-coherent")
    else:
        # As for a core in an FPGA.
        put(node, "dma-noncoherent")
        put(node, "memory-region", POOL_PHANDLE)
        reserved, pool = "/reserved-memory", "/reserved-memory/accel-pool"
        put(reserved, "#address-cells", 2)
        put(reserved, "#size-cells", 2)
        put(reserved, "ranges")
        put(pool, "compatible", "shared-dma-pool")
        put(pool, "size", 0, POOL_BYTES)
        put(pool, "no-map")
        put(pool, "phandle", POOL_PHANDLE)
    return (int(high) << 32 | int(low)) + (SLOT << 15)


def configure(qtest: socket.socket, config: int) -> None:
    """Place the BARs and aim MSI-X entry 0, through QEMU's test protocol."""
    message = (GICV2M_SET_SPI, 0, FIRST_SPI + SPI, 0)
    writes = [
        *((config + PCI_BAR0 + 4 * i, bar) for i, bar in enumerate(BARS)),
        (config + PCI_COMMAND, PCI_MEMORY_AND_MASTER),
        (config + PCI_MSIX, PCI_MSIX_ENABLE),
        *((MSIX_TABLE + 4 * i, word) for i, word in enumerate(message)),
    ]
    with qtest.makefile("r") as replies:
        for address, value in writes:
            qtest.sendall(f"writel {address:#x} {value:#x}\n".encode())
            if not replies.readline().startswith("OK"):
                raise Failure("QEMU did not let us set the device up")
