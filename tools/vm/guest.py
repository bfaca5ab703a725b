# SPDX-License-Identifier: MIT
"""One boot: QEMU, the device's process, and the channels to both."""

import os
import secrets
import signal
import socket
import subprocess
import tempfile
import time
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread

from tools.build.host import Failure, build_dir
from tools.vm import devicetree, rootfs, streams
from tools.vm.console import Console
from tools.vm.kernel import Kernel
from tools.vm.machine import Machine
from tools.vm.rootfs import Share

TIMED_OUT = 124
BROKEN = 125
BACKTRACE_SECONDS = 3
POLL_SECONDS = 0.1
PORTS = ["stdin", "stdout", "stderr"]
CRASHES = (signal.SIGSEGV, signal.SIGBUS, signal.SIGILL, signal.SIGFPE,
           signal.SIGABRT)


@dataclass(frozen=True)
class Outcome:
    """The exit status and, unless it is the command's own, the reason."""

    status: int
    problem: str | None
    excerpt: list[str]
    log: list[str]


class Guest(ExitStack):
    """Leaving the context stops the processes and removes their files."""

    def __init__(self, machine: Machine) -> None:
        super().__init__()
        self.machine = machine
        self.options = machine.options
        self.marker = f"end-{secrets.token_hex(8)}"
        self.work = Path(self.enter_context(
            tempfile.TemporaryDirectory(prefix="tinycv-vm-")))
        self.messages = self.work / "messages"
        # Sparse, and unlike /dev/shm it has no quota and leaves nothing.
        self.ram = os.memfd_create("guest-ram")
        self.callback(os.close, self.ram)
        os.ftruncate(self.ram, machine.ram_size)
        self.ram_path = f"/proc/self/fd/{self.ram}"
        self.channels: dict[str, socket.socket] = {}
        self.qemu_ends: list[socket.socket] = []
        self.device: subprocess.Popen[bytes] | None = None

    def _spawn(self, command: list[str]) -> subprocess.Popen[bytes]:
        """Start a process that cannot outlive us, in the work folder."""
        with open(self.messages, "ab") as messages:
            process = self.enter_context(subprocess.Popen(
                ["setpriv", "--pdeathsig", "KILL", *command], cwd=self.work,
                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                stderr=messages, process_group=0,
                pass_fds=[self.ram, *(e.fileno() for e in self.qemu_ends)]))
        self.callback(process.kill)
        return process

    def _channel(self, name: str) -> list[str]:
        self.channels[name], theirs = socket.socketpair()
        self.qemu_ends.append(theirs)
        return ["-chardev", f"socket,id={name},fd={theirs.fileno()}"]

    def _messages(self) -> list[str]:
        return self.messages.read_text(errors="replace").splitlines()

    def _start_device(self) -> list[str]:
        path = self.options.device_program or build_dir() / "bin/tinycv-device"
        command = [str(path.resolve()), "--socket", "socket",
                   "--ram", self.ram_path, "--control", "control"]
        for region in self.machine.regions():
            command += ["--region", ":".join(map(hex, region))]
        self.device = self._spawn(command)
        assert self.device.stdout
        if self.device.stdout.readline().strip() != b"ready":
            raise Failure("\n".join(["the device did not start",
                                     *self._messages()]))
        return ["-chardev", "socket,id=accel,path=socket", "-device",
                "ivshmem-doorbell,chardev=accel,vectors=1,"
                f"addr={devicetree.SLOT}"]

    def _start_qemu(self, command: list[str]) -> None:
        self._spawn(command)
        for end in self.qemu_ends:
            end.close()

    def _start_qemu_with_tree(self, command: list[str]) -> None:
        dtb = self.work / "guest.dtb"
        config = devicetree.write_tree(self.machine, dtb)
        self._start_qemu([
            *command, "-dtb", str(dtb), "-S", *self._channel("qtest"),
            "-qtest", "chardev:qtest", "-qtest-log", "none",
            *self._channel("monitor"), "-mon", "chardev=monitor"])
        try:
            devicetree.configure(self.channels["qtest"], config)
        except (Failure, OSError) as error:
            raise Failure("\n".join([str(error), *self._messages()])) from error
        self.channels["monitor"].sendall(b"cont\n")

    def boot(self, kernel: Kernel, module: bytes | None) -> None:
        machine, options = self.machine, self.options
        control, initramfs = self.work / "control", self.work / "initramfs"
        control.mkdir()
        for name, text in options.control:
            (control / name).write_text(text)
        initramfs.write_bytes(rootfs.build(options, kernel, module,
                                           self.marker))
        command = [*machine.board(), *machine.memory(self.ram_path),
                   *machine.boot(kernel.image, initramfs)]
        if options.accel != "none":
            command += self._start_device()
        for share in (Share("host", Path("/"), writable=False),
                      Share("control", control),
                      *rootfs.writable_shares(options)):
            command += machine.share(share)
        for name in ("console", *PORTS):
            command += self._channel(name)
        command += ["-serial", "chardev:console", *machine.ports(PORTS)]
        if options.device_tree:
            self._start_qemu_with_tree(command)
        else:
            self._start_qemu(command)

    def _relay(self, name: str, sink: int) -> Future[None]:
        """Not an executor's thread: a blocked one would stop us exiting."""
        done: Future[None] = Future()

        def copy() -> None:
            try:
                streams.receive_output(self.channels[name], sink,
                                       b"\xff" + self.marker.encode())
                done.set_result(None)
            except OSError as error:
                done.set_exception(error)

        Thread(target=copy, daemon=True).start()
        return done

    def _verdict(self, console: Console) -> tuple[int, str | None]:
        if problem := console.problem():
            return BROKEN, problem
        if console.status is None:
            return BROKEN, "the guest stopped before the command ended"
        if self.device and -(self.device.poll() or 0) in CRASHES:
            return BROKEN, "the device's process crashed"
        return console.status, None

    def wait(self, stdin: int, stdout: int, stderr: int) -> Outcome:
        """Connect the command to these files until it ends."""
        timeout = self.options.timeout
        deadline = time.monotonic() + (timeout or float("inf"))
        console = Console(self.channels["console"], self.marker,
                          self.options.verbose, self.options.allow_warning)
        console.start()
        Thread(target=streams.send_input, daemon=True,
               args=(stdin, self.channels["stdin"])).start()
        relays = [self._relay("stdout", stdout), self._relay("stderr", stderr)]
        while time.monotonic() < deadline:
            for relay in filter(Future.done, relays):
                relay.result()
            if not console.is_alive() and all(map(Future.done, relays)):
                status, problem = self._verdict(console)
                break
            if any("KVM internal error" in line for line in self._messages()):
                status, problem = BROKEN, "KVM failed; try --no-kvm"
                break
            time.sleep(POLL_SECONDS)
        else:
            with suppress(OSError):
                self.channels["console"].sendall(b"\n")
            console.join(BACKTRACE_SECONDS)
            status, problem = TIMED_OUT, f"no end after {timeout:g} seconds"
        return Outcome(status, problem, console.excerpt() + self._messages(),
                       console.lines + self._messages())
