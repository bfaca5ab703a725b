# SPDX-License-Identifier: MIT
"""Run the driver's KUnit suites on the tiny kernel, and print its log."""

import socket
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from tools.build import setup
from tools.build.host import Failure, run_main
from tools.build.sysroot import busybox
from tools.vm import kernel, modules, options
from tools.vm.console import Console
from tools.vm.cpio import Archive
from tools.vm.machine import Machine

MARKER = "end-of-kunit"
# The suites run as the module loads. If init ended, the kernel would panic.
INIT = f"""#!/busybox sh
/busybox insmod /tinycv.ko
echo "{MARKER} status=$?"
read -r _
"""


def pack_root(machine: Machine, module: bytes) -> bytes:
    archive = Archive()
    archive.file("/init", INIT.encode(), 0o755)
    archive.file("/busybox", busybox(machine.options.arch), 0o755)
    archive.file("/tinycv.ko", module)
    return archive.pack()


def boot(machine: Machine, image: Path, root: Path) -> Console:
    ours, theirs = socket.socketpair()
    with ours, subprocess.Popen(
            ["setpriv", "--pdeathsig", "KILL", *machine.board(),
             *machine.boot(image, root), "-serial", "chardev:console",
             "-chardev", f"socket,id=console,fd={theirs.fileno()}"],
            stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()]) as qemu:
        theirs.close()
        console = Console(ours, MARKER, echo=True)
        console.start()
        try:
            console.join(machine.options.timeout)
        finally:
            qemu.kill()
    return console


def main() -> int:
    chosen = replace(options.parse([
        "--arch=arm", "--cpus=1", "--memory=512M", "--append=loglevel=7",
        "--", "true"]), kernel="tiny", kunit=True)
    setup.require(["vm-arm", "kernel"])
    machine, linux = Machine(chosen, kvm=False), kernel.tiny()
    with tempfile.NamedTemporaryFile() as root:
        root.write(pack_root(machine, modules.driver(chosen, linux)))
        root.flush()
        console = boot(machine, linux.image, Path(root.name))
    if problem := console.problem():
        raise Failure(problem)
    if console.status is None:
        raise Failure("the guest hung or stopped before the suites ended")
    return console.status


if __name__ == "__main__":
    run_main("kunit", main)
