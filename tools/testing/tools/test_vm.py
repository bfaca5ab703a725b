# SPDX-License-Identifier: MIT
"""tools/vm/run passes on what a command does, and notices a sick kernel."""

import os
import random
import socket
import subprocess

import pytest

from tools.build.host import ROOT, Failure, build_dir
from tools.vm import kernel, streams
from tools.vm.console import Console

BARE = ["--accel", "none", "--no-driver", "--no-build"]
ODD = "a b,'c\"$(d)\\e\n`f`é"


def boot(script, *options, arguments=(), **more):
    more.setdefault("input", b"")
    return subprocess.run(
        [ROOT / "tools/vm/run", *BARE, *options, "--", "sh", "-c", script, "sh",
         *arguments], env=dict(os.environ, O=str(build_dir())),
        capture_output=True, **more)


def test_streams_status_and_odd_names(tmp_path):
    folder = tmp_path / ODD
    folder.mkdir()
    data = random.Random(1).randbytes(1 << 20) + b"\xff"
    done = boot('sleep 999 & cat; printf %s/ "$@" >&2; pwd >here; exit 42',
                arguments=[ODD, "", "--"], input=data, cwd=folder)
    assert done.returncode == 42, done.stderr
    assert done.stdout == data
    assert done.stderr.decode().endswith(f"{ODD}//--/")
    assert (folder / "here").read_text() == f"{folder}\n"


@pytest.mark.parametrize("script, shown", [
    ("echo '<4>WARNING: CPU: 0 PID: 1 at x.c:1' >/dev/kmsg", b"at x.c:1"),
    ("echo c >/proc/sysrq-trigger", b"Kernel panic"),
    ("/.vm/bin/poweroff -f", b"before the command ended"),
], ids=["warning", "panic", "power off"])
def test_sick_guest_fails(script, shown):
    done = boot(script)
    assert done.returncode == 125
    assert shown in done.stderr


def test_hang_times_out():
    done = boot("sleep 999", "--timeout", "1")
    assert done.returncode == 124
    assert b"no end after 1 seconds" in done.stderr


def judge(line, taint=0, allowed=()):
    ours, theirs = socket.socketpair()
    with ours, theirs:
        theirs.sendall(f"[ 1.0] {line}\r\nM status=0 taint={taint}\n".encode())
        console = Console(ours, "M", echo=False, allowed=allowed)
        console.run()
    return console.problem()


def test_only_the_named_warning_is_allowed():
    line, warned = "WARNING: CPU: 0 PID: 1 at x.c:1 f+0x1/0x2", 1 << 9
    assert judge(line, warned, ["f"]) is None
    assert judge(line, warned, ["g"])
    assert judge("BUG: KASAN: use-after-free in f+0x1/0x2", 0, ["f"])
    assert judge("all is well", warned, ["f"])


@pytest.mark.parametrize("line", [
    "BUG: KASAN: slab-use-after-free in f+0x1/0x2",
    "BUG: sleeping function called from invalid context at mm/slub.c:1",
    "kernel BUG at lib/list_debug.c:29!",
    "WARNING: possible circular locking dependency detected",
    "UBSAN: shift-out-of-bounds in f.c:1:2",
    "Internal error: Oops: 0000000096000004 [#1] PREEMPT SMP",
    "DMA-API: tinycv 0000:00:01.0: device driver tries to sync DMA memory",
    "INFO: task kworker/0:1:9 blocked for more than 120 seconds.",
    "INFO: trying to register non-static key.",
    "rcu: INFO: rcu_preempt detected stalls on CPUs/tasks:",
    "kmemleak: 2 new suspected memory leaks (see /sys/kernel/debug/kmemleak)",
])
def test_report_is_noticed(line):
    assert line in judge(line)


def test_only_bad_taints_count():
    unsigned_external_module, warned = 0x3000, 0x200
    line = "DMA-API: preallocated 65536 debug entries"
    assert judge(line, unsigned_external_module) is None
    assert "taint" in judge(line, warned)


@pytest.mark.parametrize("chunk", range(1, 8))
def test_marker_is_found_across_reads(tmp_path, monkeypatch, chunk):
    monkeypatch.setattr(streams, "CHUNK", chunk)
    data = b"\xffen\xff\xffe x\xff"
    ours, theirs = socket.socketpair()
    with ours, theirs, open(tmp_path / "out", "wb") as out:
        theirs.sendall(data + b"\xffend")
        ours.settimeout(5)
        streams.receive_output(ours, out.fileno(), b"\xffend")
    assert (tmp_path / "out").read_bytes() == data


def test_dropped_kernel_option_is_an_error(tmp_path):
    config = tmp_path / ".config"
    config.write_text("CONFIG_A=y\n# CONFIG_B is not set\n")
    with pytest.raises(Failure, match="lacks CONFIG_B=y$"):
        kernel.check_options(["CONFIG_A=y", "CONFIG_B=y"], config)
