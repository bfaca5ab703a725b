# SPDX-License-Identifier: MIT
"""QEMU's command line, and the memory map that follows from it."""

from dataclasses import dataclass
from pathlib import Path

from tools.build.host import Failure
from tools.vm.options import MAX_CACHED_MB, Options
from tools.vm.rootfs import Share

MIB = 1 << 20
GIB = 1 << 30
VIRT_RAM = 1 * GIB
VIRT_32_BIT_MAX = 3 * GIB
# With this much memory q35 keeps 2 GiB low and puts the rest at 4 GiB.
Q35_SPLIT_FROM = 0xb0000000
Q35_LOW = 2 * GIB
# With --dma noncoherent the RAM is three areas of this size. The kernel has the
# first, devices see the second, and the model of a cache uses the third.
AREA = MAX_CACHED_MB * MIB
EMULATED_CPUS = {
    "x86_64": "max,la57=off", "arm64": "cortex-a72", "arm": "cortex-a15",
}
KERNEL_ARGUMENTS = (
    "loglevel=5", "printk.devkmsg=on", "oops=panic", "panic=-1",
    # These only slow a throw-away guest down.
    "mitigations=off", "cryptomgr.notests", "nokaslr",
)
# An emulated timer misses the deadlines of x86's checks on a busy host.
X86_ARGUMENTS = ("console=ttyS0", "no_timer_check", "tsc=reliable")


def escaped(path: Path) -> str:
    return str(path).replace(",", ",,")


@dataclass(frozen=True)
class Machine:
    """q35 for x86-64, virt for Arm."""

    options: Options
    kvm: bool

    @property
    def x86(self) -> bool:
        return self.options.arch.name == "x86_64"

    @property
    def ram_size(self) -> int:
        if self.options.noncoherent:
            return 3 * AREA
        return self.options.memory * MIB

    @property
    def _ram_start(self) -> int:
        return 0 if self.x86 else VIRT_RAM

    def _cache_arguments(self) -> list[str]:
        if not self.options.noncoherent:
            return []
        spare = 4 * GIB if self.x86 else VIRT_RAM + AREA
        return [f"mem={self.options.memory}M", f"tinycv_mock.area={AREA}",
                f"tinycv_mock.ram={self._ram_start}",
                f"tinycv_mock.spare={spare}"]

    def regions(self) -> list[tuple[int, int, int]]:
        """Bus address, offset in the RAM file and size of each part."""
        if self.options.noncoherent:
            return [(self._ram_start, AREA, AREA)]
        if not self.x86:
            return [(VIRT_RAM, 0, self.ram_size)]
        if self.ram_size < Q35_SPLIT_FROM:
            return [(0, 0, self.ram_size)]
        return [(0, 0, Q35_LOW), (4 * GIB, Q35_LOW, self.ram_size - Q35_LOW)]

    def board(self) -> list[str]:
        """The machine, with no memory file, kernel or added device."""
        options = self.options
        board = "q35,sata=off,smbus=off" if self.x86 else "virt,gic-version=2"
        if options.arch.name == "arm":
            if self.ram_size > VIRT_32_BIT_MAX:
                raise Failure("a 32-bit Arm guest takes at most 3G of memory")
            board += ",highmem=off"
        cpu = "host" if self.kvm else EMULATED_CPUS[options.arch.name]
        # With a thread for each processor, QEMU 7.2 now and then runs a stale
        # int3 while an x86 kernel patches its own code, and the guest oopses.
        tcg = "tcg,thread=single" if self.x86 else "tcg"
        return [f"qemu-system-{options.arch.qemu}", "-machine", board,
                "-accel", "kvm" if self.kvm else tcg,
                "-cpu", options.cpu or cpu, "-smp", str(options.cpus),
                "-m", f"{self.ram_size // MIB}M", "-nodefaults",
                "-no-user-config", "-display", "none", "-no-reboot",
                *(["-icount", "shift=0"] if options.icount else [])]

    def memory(self, path: str) -> list[str]:
        return ["-machine", "memory-backend=ram", "-object",
                f"memory-backend-file,id=ram,size={self.ram_size},share=on,"
                f"mem-path={path}"]

    def boot(self, image: Path, initramfs: Path) -> list[str]:
        words = [*(X86_ARGUMENTS if self.x86 else ["console=ttyAMA0"]),
                 *KERNEL_ARGUMENTS, *self._cache_arguments(),
                 *self.options.append,
                 *(f"tinycv.{k}={v}" for k, v in self.options.param)]
        return ["-kernel", str(image), "-initrd", str(initramfs),
                "-append", " ".join(words)]

    def _virtio(self, name: str) -> str:
        """Arm uses virtio-mmio, because --accel dt hides its PCI bus."""
        return f"virtio-{name}-{'pci' if self.x86 else 'device'}"

    def share(self, share: Share) -> list[str]:
        return ["-fsdev", f"local,id={share.tag},path={escaped(share.path)},"
                "security_model=none,multidevs=remap,"
                f"readonly={'off' if share.writable else 'on'}",
                "-device", f"{self._virtio('9p')},fsdev={share.tag},"
                f"mount_tag={share.tag}"]

    def ports(self, chardevs: list[str]) -> list[str]:
        """The guest sees them as /dev/vport*p1 and up."""
        words = ["-device",
                 f"{self._virtio('serial')},max_ports={len(chardevs) + 1}"]
        for number, name in enumerate(chardevs, 1):
            words += ["-device", f"virtserialport,nr={number},chardev={name}"]
        return words
