# SPDX-License-Identifier: MIT
"""tinycv selftest passes what is right, and fails what is wrong."""

import os
import re
import subprocess
from dataclasses import dataclass

import pytest

from tools.build.host import ROOT, build_dir

JOBS = 21
MEMORIES = ["pointer", "buffer", "export", "udmabuf", "heap:system"]
NOT_ON_ACCEL = {"resize area rgba", "resize antialias u16", "rotl u16",
                "orient rotate gray", "warp rgb", "blur gray",
                "warp perspective nv12", "remap gray", "undistort rgb",
                "letterbox bayer", "letterbox i010 to nv12"}
DECLINED = len(NOT_ON_ACCEL) * len(MEMORIES)
TAKEN = JOBS * len(MEMORIES) - DECLINED
TIME = r"\d+\.\d{3}"
CELL = rf"{TIME}|declined|FAILED"


@dataclass
class Report:
    status: int
    text: str

    def table(self, engine):
        """{(job, memory): "ok", "declined" or "FAILED"}"""
        part = self.text.split(f"\n\n{engine}: ")[1].split("\n\n")[0]
        _, head, *lines = part.splitlines()
        memories = head.split(" ms ")[1].split()
        rows = [re.split(" {2,}", line.strip()) for line in lines
                if not line.startswith("    ")]
        assert len(rows) == JOBS
        assert all(re.fullmatch(CELL, cell) for row in rows for cell in row[1:])
        return {(job, memory): re.sub(TIME, "ok", cell) for job, *cells in rows
                for memory, cell in zip(memories, cells, strict=True)}

    def cells(self, engine, result):
        return {place for place, cell in self.table(engine).items()
                if cell == result}

    def totals(self):
        found = re.search(r"(\d+) passed, (\d+) declined, (\d+) failed\n",
                          self.text)
        return tuple(map(int, found.groups()))


def on_host(*words, spoil=None):
    """With no node, whatever the host has."""
    environment = {**os.environ, "TINYCV_ENGINE": "user"}
    if spoil is not None:
        environment |= {"SPOIL": spoil,
                        "LD_PRELOAD": str(build_dir() / "tests/spoiler.so")}
    done = subprocess.run([build_dir() / "bin/tinycv", "selftest", *words],
                          env=environment, text=True, timeout=120,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return Report(done.returncode, done.stdout)


@pytest.mark.parametrize("line", [
    "", "--size 16 --seed 0", "--size 4096x17 --rounds 1", "--size 17x4096"])
def test_it_passes_with_no_driver(line):
    report = on_host(*line.split())
    cells = len(report.table("user"))
    assert report.status == 0 and report.totals() == (cells, 0, 0), report.text
    assert "export: skipped: a buffer made with no driver" in report.text
    assert "\naccel: skipped: only user was asked for\n" in report.text


@pytest.mark.parametrize("line, cause", [
    ("--size 15x16", "from 16 to 4096"), ("--size 16x4097", "from 16 to 4096"),
    ("--rounds 0", "at least 1"), ("--seed -1", "--seed '-1'"),
    ("photo.jpg", "unexpected argument")])
def test_wrong_usage(line, cause):
    report = on_host(*line.split())
    assert report.status == 2 and report.text.startswith("tinycv: ")
    assert cause in report.text


def test_a_cache_that_is_kept_coherent_passes():
    assert on_host(spoil="").status == 0


@pytest.mark.parametrize("way, clue", [
    ("no-clean", r"round 1: \d+ wrong in the destination"),
    ("no-invalidate", r"round 1: (\d+) wrong .*; \1 as before the job")])
def test_a_stale_cache_fails_every_job(way, clue):
    report = on_host(spoil=way)
    failed = {job for job, memory in report.cells("user", "FAILED")
              if memory == "buffer"}
    assert report.status == 1 and len(failed) == JOBS
    assert len(re.findall(f"buffer, {clue}", report.text)) == JOBS


@pytest.mark.parametrize("way, clue", [
    ("result", "round 1: 1 wrong in the destination.* first at row 0, byte 0 "),
    ("margin", "round 1: 1 wrong in the destination.* first before row 0 "),
    ("source", "round 1: 1 wrong in the source"),
    ("stale-source", r"round 2: (\d+) wrong .* \1 as in the last round"),
    ("decline-late", r"round 1: after a refusal: \d+ wrong"),
    ("error", "round 1: ")])
def test_one_bad_job_fails(way, clue):
    report = on_host(spoil=way)
    failed = report.cells("user", "FAILED")
    assert report.status == 1 and report.totals()[1:] == (0, len(failed))
    assert {job for job, _ in failed} == {"rotl u16"}
    assert re.search(f"\n    buffer, {clue}", report.text), report.text
    assert report.text.endswith("tinycv: the selftest failed\n")


def test_engines_that_are_wrong_alike_fail():
    report = on_host(spoil="miscompile")
    assert report.status == 1 and report.totals()[1:] == (0, 1)
    assert "rotl u16: FAILED: CRC" in report.text


@pytest.mark.parametrize("way", ["decline", "unreachable"])
def test_a_declined_job_is_no_failure(way):
    report = on_host(spoil=way)
    assert report.status == 0
    assert ("rotl u16", "buffer") in report.cells("user", "declined")


def test_the_seed_decides_the_bytes():
    def wrong_byte(seed):
        text = on_host("--seed", seed, spoil="result").text
        return re.search(r"0x\w\w for 0x\w\w", text)[0]

    assert wrong_byte("1") == wrong_byte("1") != wrong_byte("2")


SCRIPT = """
cd "$TINYCV_DEVICE_CONTROL"
run() {
    echo "== $1"
    shift
    tinycv selftest "$@" 2>&1
    echo "status $?"
}
quick="--engine accel --size 16 --rounds 1"
run sound --size 96x64 --rounds 2
touch lie; run lying $quick; rm lie
touch fault; run faulty $quick
echo 1 >modes; rmmod tinycv; modprobe tinycv timeout_ms=1000
touch lose-irq; run limited $quick
"""


@pytest.fixture(scope="module")
def guest():
    done = subprocess.run(
        [ROOT / "tools/vm/run", "--device-program",
         build_dir() / "tests/lying-device", "--", "sh", "-c", SCRIPT],
        text=True, stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return {name: Report(int(status), text) for name, text, status in
            re.findall(r"== (\w+)\n(.*?)^status (\d+)\n", done.stdout,
                       re.DOTALL | re.MULTILINE)}


def test_every_engine_passes_with_every_memory(guest):
    report = guest["sound"]
    cells = JOBS * len(MEMORIES)
    assert report.status == 0, report.text
    assert report.totals() == (2 * cells + TAKEN, DECLINED, 0)
    assert {job for job, _ in report.cells("accel", "declined")} == NOT_ON_ACCEL
    for engine in ("user", "cpu", "accel"):
        assert {memory for _, memory in report.table(engine)} == set(MEMORIES)
    assert f": {2 * TAKEN} accel jobs," in report.text


def test_an_accelerator_that_writes_wrong_bytes_fails(guest):
    report = guest["lying"]
    assert report.status == 1
    assert report.totals() == (0, DECLINED, TAKEN), report.text
    assert re.search(r"udmabuf, round 1: (\d+) wrong .*; \1 as before",
                     report.text)


def test_an_accelerator_that_faults_fails(guest):
    report = guest["faulty"]
    assert report.status == 1 and ", 1 resets\n" in report.text
    assert report.cells("accel", "FAILED") == {("resize linear rgb", "pointer")}


def test_an_accelerator_that_only_blends_passes(guest):
    report = guest["limited"]
    assert report.status == 0, report.text
    for (job, _), cell in report.table("accel").items():
        lacking = job in NOT_ON_ACCEL or job.startswith(("pool",
                                                         "resize bicubic"))
        assert cell == ("declined" if lacking else "ok")
    assert "    declined: the operation is pool, which" in report.text


def test_a_lost_interrupt_is_pointed_out(guest):
    assert "warning: only the watchdog saw" in guest["limited"].text
