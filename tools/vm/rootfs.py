# SPDX-License-Identifier: MIT
"""A guest's initial root: busybox, modules, and where to mount the host."""

import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from tools.build.host import ARCHES, ROOT, Arch, Failure, build_dir
from tools.build.make import products
from tools.build.sysroot import busybox, sysroot
from tools.vm import modules
from tools.vm.cpio import Archive
from tools.vm.kernel import Kernel
from tools.vm.options import Options

HOST = "/.vm/host"
CONTROL = "/.vm/control"
# The host's folders that a guest sees, besides the checkout and the build.
VISIBLE = ("etc", "home", "media", "mnt", "opt", "root", "srv", "usr", "var")
NINE_P = "trans=virtio,version=9p2000.L,msize=512000,access=any"
KERNEL_MOUNTS = (
    ("sysfs", "/sys"), ("debugfs", "/sys/kernel/debug"),
    ("tracefs", "/sys/kernel/tracing"), ("cgroup2", "/sys/fs/cgroup"),
    ("devpts", "/dev/pts"), ("tmpfs", "/dev/shm"),
)
FORWARDED = ("TINYCV_ENGINE", "TERM")


@dataclass(frozen=True)
class Share:
    """A host folder that QEMU exports under a tag."""

    tag: str
    path: Path
    writable: bool = True


def user_arch(options: Options) -> Arch:
    return ARCHES["arm"] if options.compat else options.arch


def writable_shares(options: Options) -> list[Share]:
    """Parents come first, so that they do not hide what is inside them."""
    paths = {path.resolve() for path in (Path.cwd(), *options.share)}
    for path in paths:
        if not path.is_dir():
            raise Failure(f"{path} is not a folder")
        if path == Path("/") or path.parts[1] in ("proc", "sys"):
            raise Failure(f"{path} cannot be shared: the guest has its own")
    return [Share(f"share{index}", path)
            for index, path in enumerate(sorted(paths))]


def fstab_line(*fields: str) -> str:
    return " ".join(re.sub(r"[ \t\n\\]", lambda c: f"\\{ord(c[0]):03o}", field)
                    for field in fields) + " 0 0\n"


class Root:
    """The archive, and the mounts that complete it."""

    def __init__(self) -> None:
        self.archive = Archive()
        self.fstab = [fstab_line(kind, path, kind, "defaults")
                      for kind, path in KERNEL_MOUNTS]
        for name in ("/dev", "/proc", "/sys", "/run", "/.vm/bin"):
            self.archive.directory(name)
        self.archive.directory("/tmp", 0o1777)
        self.archive.link("/bin", "usr/bin")
        self.archive.link("/sbin", "usr/sbin")
        self.mount("host", HOST, "9p", f"{NINE_P},cache=loose,ro")
        self.mount("control", CONTROL, "9p", f"{NINE_P},cache=none")

    def mount(self, source: str, target: str, kind: str = "none",
              flags: str = "bind") -> None:
        self.archive.directory(target)
        self.fstab.append(fstab_line(source, target, kind, flags))

    def show_host(self) -> None:
        for path in (Path("/", name) for name in VISIBLE):
            if path.is_symlink():
                self.archive.link(path, path.readlink())
            elif path.is_dir():
                self.mount(f"{HOST}{path}", str(path))

    def add_libraries(self, arch: Arch) -> None:
        """/lib is made of links, to have room for more than one system's."""
        base = Path("/") if arch.native else sysroot(arch)
        seen = f"/.vm/{arch.name}"
        self.mount(f"{HOST}{base}", seen)
        for path in (base / "lib").iterdir():
            if path.name != "modules":
                self.archive.link(f"/lib/{path.name}",
                                  f"{seen}/lib/{path.name}")
        if (base / "lib64").exists():
            self.archive.link("/lib64", f"{seen}/lib64")

    def add_busybox(self, arch: Arch) -> None:
        self.archive.file("/.vm/busybox", busybox(arch), 0o755)
        # The host's versions of these would look for indexes that we lack.
        for name in ("modprobe", "insmod", "rmmod", "lsmod"):
            self.archive.link(f"/.vm/sbin/{name}", "/.vm/busybox")
        if not arch.native:
            for folder in ("/usr/bin", "/usr/sbin"):
                self.mount("/.vm/bin", folder)


def mount_commands(shares: list[Share]) -> list[list[str]]:
    commands = []
    for path in sorted({ROOT, build_dir()}):
        if path.parts[1] not in VISIBLE and path.is_dir():
            commands += [["mkdir", "-p", str(path)],
                         ["mount", "-o", "bind", f"{HOST}{path}", str(path)]]
    for share in shares:
        commands += [["mkdir", "-p", str(share.path)],
                     ["mount", "-t", "9p", "-o", f"{NINE_P},cache=mmap",
                      share.tag, str(share.path)]]
    return commands


def command_line(options: Options) -> list[str]:
    built = products(user_arch(options))
    variables = {
        "PATH": f"{built}/bin:/.vm/sbin:/usr/bin:/usr/sbin:/.vm/bin",
        "HOME": "/tmp",
        "TINYCV_BUILD": str(built),
        "TINYCV_DEVICE_CONTROL": CONTROL,
        "TINYCV_VM_ACCEL": options.accel,
        "TINYCV_VM_DMA": options.dma,
        "TINYCV_VM_KERNEL": options.kernel,
    }
    variables |= {k: v for k, v in os.environ.items() if k in FORWARDED}
    variables |= dict(options.env)
    return ["/usr/bin/env", "-i", *(f"{k}={v}" for k, v in variables.items()),
            *options.command]


def shell_function(name: str, commands: list[list[str]]) -> str:
    body = "".join(f"\t{shlex.join(command)}\n" for command in commands)
    return f"{name}() {{\n{body}}}\n"


def build(options: Options, kernel: Kernel, module: bytes | None,
          marker: str) -> bytes:
    root = Root()
    root.show_host()
    for arch in {options.arch, user_arch(options)}:
        root.add_libraries(arch)
    root.add_busybox(options.arch)
    boot_modules = modules.add_to(root.archive, options, kernel, module)
    settings = (
        f"marker={marker}\n"
        f"boot_modules='{' '.join(boot_modules)}'\n"
        f"model_cache={'yes' if options.noncoherent else ''}\n"
        f"load_driver={'' if module is None else 'yes'}\n" +
        shell_function("mount_shares", [
            *mount_commands(writable_shares(options)),
            ["cd", str(Path.cwd())]]) +
        shell_function("run_command", [["exec", *command_line(options)]]))
    root.archive.file("/.vm/settings", os.fsencode(settings))
    root.archive.file("/.vm/fstab", os.fsencode("".join(root.fstab)))
    root.archive.file("/init", Path(__file__).with_name("init.sh").read_bytes(),
                      0o755)
    return root.archive.pack()
