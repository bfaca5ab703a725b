# SPDX-License-Identifier: MIT
"""The command line, exit statuses, and the safety of the output file."""

import ctypes
import os
import re
import resource
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import arrays
from arrays import assert_same
from conftest import ROOT, TIMEOUT, snapshot

SUBCOMMANDS = ["info", "resize", "pool", "border", "letterbox", "orient",
               "rotl", "warp", "blur", "remap", "undistort", "selftest"]
NOBODY = 65534
PR_CAPBSET_DROP = 24
CAP_DAC_OVERRIDE = 1
FILES = "in.npy out.npy"
RAW = "--in-format nv12 --in-size 2x2"
LETTERBOX = f"letterbox {FILES} --size 8"
WARP = f"warp {FILES} --size 8 --transform"
UNDISTORT = f"undistort {FILES} --camera 60,60,32,24"

WRONG_USAGE = [
    ("", "subcommand is missing"),
    ("shrink", "unknown subcommand 'shrink'"),
    ("--engine user info", "subcommand comes before"),
    ("info extra", "unexpected argument 'extra'"),
    ("resize --size 2x2", "IN is missing"),
    ("resize in.npy --size 2x2", "OUT is missing"),
    (f"resize {FILES} more --size 2x2", "unexpected argument 'more'"),
    (f"resize {FILES}", "--size WxH is required"),
    (f"resize {FILES} --size", "--size needs a value"),
    (f"resize {FILES} --siz 2x2", "unknown option '--siz'"),
    (f"resize {FILES} -s 2x2", "unknown option '-s'"),
    (f"resize {FILES} --size 2x2 --size 3x3", "given twice"),
    (f"resize {FILES} --size 2x2 --bits 1", "resize takes no option --bits"),
    (f"resize {FILES} --size 2x2 --rotate 90", "--rotate needs a video"),
    (f"resize {FILES} --size 2x", "--size '2x': expected WxH"),
    (f"resize {FILES} --size 2x2x2", "expected WxH"),
    (f"resize {FILES} --size 2.5x2", "expected WxH"),
    (f"resize {FILES} --size=", "expected WxH"),
    (f"resize {FILES} --size 0x2", "the least is 1"),
    (f"resize {FILES} --size 2x-2", "the least is 1"),
    (f"resize {FILES} --size 2x2 --crop 0x0+0+0", "the least is 1"),
    (f"resize {FILES} --size 2x2 --crop 2x2", "WxH+X+Y"),
    (f"resize {FILES} --size 2x2 --filter cubic", "linear|nearest|area"),
    (f"resize {FILES} --size 2x2 --engine gpu", "auto|accel|cpu|user"),
    (f"resize {FILES} --size 2x2 --threads 0", "the least is 1"),
    ("resize in.npy out.gif --size 2x2", "unsupported extension"),
    ("resize - out.npy --size 2x2", "needs --in-format"),
    (f"orient {FILES} --in-format nv12", "needs --in-size"),
    (f"orient {FILES} --in-size 2x2", "needs --in-format"),
    (f"orient {FILES} --matrix bt709", "needs --in-format"),
    (f"orient {FILES} --in-format rgb --in-size 2x2 --range full", "YUV"),
    (f"orient {FILES} --rotate 45", "90|180|270"),
    (f"orient {FILES} --transpose=maybe", "expected false|true"),
    (f"orient {FILES} --quiet=no", "takes no value"),
    (f"pool {FILES} --kernel 2x2", "--op max|avg|l2 is required"),
    (f"pool {FILES} --op max", "--kernel WxH or --global"),
    (f"pool {FILES} --op max --global --kernel 2x2", "excludes"),
    (f"pool {FILES} --op max --kernel 2x2 --stride 0x1", "the least is 1"),
    (f"border {FILES} --pad 1,1,1", "T,R,B,L"),
    (f"border {FILES} --pad 1,1,1,1 --value 1,2", "2 numbers for 3 channels"),
    (f"border {FILES} --pad 1,1,1,1 --value 1,", "expected numbers"),
    (f"border {FILES} --pad 1,1,1,1 --value 1,2,3,4,5", "1 to 4 numbers"),
    (f"border {FILES} --pad 1,1,1,1 --value 1 --mode wrap", "constant only"),
    (f"letterbox {FILES} --size 2x2 --fill 256", "the most is 255"),
    (f"letterbox {FILES} --size 2x2 --mean 1,2", "1 or 3 numbers"),
    (f"letterbox {FILES} --size 2x2 --mean nan", "finite"),
    (f"letterbox {FILES} --size 2x2 --std 1,0,1", "may not be 0"),
    (f"rotl {FILES} --bits 1k", "a whole number"),
    (f"orient {FILES} --in-stride 8", "--in-stride needs --in-format"),
    (f"orient {FILES} --in-aspect 2:1", "--in-aspect needs --in-format"),
    (f"orient {FILES} --in-fields top-first", "--in-fields needs --in-format"),
    (f"orient {FILES} {RAW} --skip-broken", "--skip-broken needs a video"),
    (f"orient {FILES} {RAW} --page 1", "--page needs a picture"),
    (f"orient {FILES} --in-rows 8", "--in-rows needs --in-format"),
    (f"orient {FILES} {RAW} --layout chw", "--layout is for arrays"),
    (f"resize {FILES} --size 2 --out-format nv12", "gives frames"),
    ("blur in.npy out.y4m --kernel 3", "blur does not write"),
    ("resize in.npy out.y4m --size 2 --out-format nv12", "Y4M needs"),
    (f"{LETTERBOX} --out-format i420", "gives frames"),
    (f"{LETTERBOX} --out-format bayer-rggb", "expected gray|rgb|"),
    (f"{LETTERBOX} --out-format rgba --planar", "--planar is for"),
    (f"{LETTERBOX} --out-format rgb --bgr", "--bgr excludes"),
    (f"{LETTERBOX} --out-format gray --mean 1,2,3", "--mean has three"),
    (f"{LETTERBOX} --content 4x4+0+0 --fit cover", "excludes --fit"),
    (f"{LETTERBOX} --content 4x4", "--content '4x4': expected WxH+X+Y"),
    (f"{LETTERBOX} --short-side 4 --multiple 2", "excludes --multiple"),
    (f"{LETTERBOX} --fit cover --multiple 2", "--fit contain only"),
    (f"{LETTERBOX} --multiple 0", "--multiple '0': the least is 1"),
    (f"{LETTERBOX} --scale 0", "--scale '0': it may not be 0"),
    (f"{LETTERBOX} --scale -1", "the least is 0"),
    (f"{LETTERBOX} --scale inf", "finite"),
    (f"{LETTERBOX} --scale 1 --type f32", "needs --type u8, s8 or s16"),
    (f"{LETTERBOX} --zero-point 0.5", "a whole number"),
    (f"{LETTERBOX} --zero-point 2147483648", "the most is 32767"),
    (f"warp {FILES} --size 8", "--transform a,b,c,d,e,f[,g,h,i] is required"),
    (f"{WARP} 1,0,0,0,1", "expected 6 or 9 numbers"),
    (f"{WARP} 1,0,0,0,1,0,0", "expected 6 or 9 numbers"),
    (f"{WARP} 1,0,nan,0,1,0", "finite"),
    (f"{WARP} 1,0,0,0,1,0 --mode wrap", "constant|replicate"),
    (f"{WARP} 1,0,0,0,1,0 --mode replicate --value 1", "constant only"),
    (f"{WARP} 1,0,0,0,1,0 --filter area", "linear|nearest"),
    (f"remap {FILES}", "--map MAP.npy is required"),
    (f"undistort {FILES} --distortion 0,0,0,0", "--camera"),
    (UNDISTORT, "--distortion"),
    (f"{UNDISTORT} --distortion 0.1,nan,0,0", "finite"),
    (f"{UNDISTORT} --distortion 0.1,0,0,0,0.1 --fisheye", "--fisheye"),
    (f"{LETTERBOX} --fisheye", "--camera"),
    (f"blur {FILES}", "--kernel WxH or a positive --sigma"),
    (f"blur {FILES} --sigma 1,2,3", "1 or 2 numbers"),
]
FAILURES = [
    ("orient absent.png out.npy", "absent.png: No such file"),
    ("orient folder.png out.npy", "folder.png: Is a directory"),
    ("orient in.npy folder.png", "folder.png: Is a directory"),
    ("orient in.npy absent/out.npy", "No such file"),
    (f"orient {FILES} --node absent", "absent"),
    (f"orient {FILES} --node src/dst", "src/dst"),
    (f"resize {FILES} --size 16385x2", "--size '16385x2': the most is 16384"),
    (f"resize {FILES} --size 4294967298x2", "'4294967298x2': the most is"),
    (f"resize {FILES} --size 2x2 --crop 9x9+60+0", "width of --crop is 9"),
    (f"resize {FILES} --size 2x2 --crop 9x9+4294967295+0", "--crop"),
    (f"resize {FILES} --size 2 --filter area --coords asymmetric", "--coords"),
    ("resize float.npy out.npy --size 2x2 --filter area",
     "is f32, which --filter area does not take"),
    ("resize float.npy out.npy --size 2 --out-format rgb", "f32"),
    (f"pool {FILES} --op max --kernel 65x1", "--kernel"),
    (f"pool {FILES} --op max --kernel 2 --stride 99999", "--stride"),
    (f"pool {FILES} --op max --kernel 2 --dilation 99999", "--dilation"),
    (f"pool {FILES} --op max --kernel 2 --pad 2", "--pad"),
    ("pool float.npy out.npy --op max --kernel 9", "--kernel"),
    (f"border {FILES} --pad 4294967295,0,1,0", "the most is 16384"),
    (f"border {FILES} --pad 9000", "--pad makes a side of 18064"),
    (f"border {FILES} --pad 24,0,24,0 --in-place", "--pad"),
    (f"border {FILES} --pad 1,1,1,1 --value 256", "--value"),
    (f"{LETTERBOX} --mean 0.485,0.456,0.406", "add --rescale 1/255"),
    (f"{LETTERBOX} --std 255 --type u8", "give --type f32"),
    (f"{LETTERBOX} --crop 10x12-7+20", "with --pad-crop"),
    (f"{LETTERBOX} --crop 9x9+2147483648+0 --pad-crop", "--crop"),
    (f"{LETTERBOX} --crop 2147483648x9+0+0 --pad-crop", "--crop"),
    (f"{LETTERBOX} --crop 9x9+2147483647+0 --pad-crop", "--crop"),
    (f"{LETTERBOX} --content 2147483648x4+0+0", "--content"),
    (f"{LETTERBOX} --content 4x4-2147483649+0", "--content"),
    (f"{LETTERBOX} --short-side 2147483648", "--short-side"),
    (f"{LETTERBOX} --filter bicubic --coords asymmetric", "--coords"),
    ("letterbox float.npy out.npy --size 2", "the type of the input is f32"),
    (f"{WARP} 1,0,0,0,1,0 --value 256", "--value has 256"),
    (f"{WARP} 1,2,0,2,4,0", "--transform"),
    (f"{WARP} 1e300,0,0,0,1,0 --inverse", "--transform"),
    (f"{WARP} 1,2,3,2,4,6,0,0,1", "--transform"),
    ("warp float.npy out.npy --size 2 --transform 1,0,0,0,1,0 --bgr",
     "the type of the input is f32"),
    (f"remap {FILES} --map absent.npy", "absent.npy: No such file"),
    (f"remap {FILES} --map folder.png", "folder.png: Is a directory"),
    (f"blur {FILES} --kernel 4x3", "--kernel"),
    (f"blur {FILES} --kernel 3x513", "--kernel"),
    (f"blur {FILES} --sigma 1e9", "--sigma"),
    (f"orient {FILES} {RAW} --in-stride 1", "--in-stride"),
    (f"orient {FILES} {RAW} --in-stride 4294967295", "--in-stride"),
    (f"orient {FILES} {RAW} --in-rows 1", "--in-rows"),
    ("letterbox in.npy out.png --size 2x2 --planar", "planar"),
    (f"orient {FILES} --in-format nv12 --in-size 16385x2", "--in-size"),
]
# The library's and the ioctl's names, such as src.width and kernel_x.
MEMBER = re.compile(rb"\b(src|dst|opts|image)\.|[a-z]_[a-z]|\]")


@pytest.fixture(autouse=True)
def source(scratch_folder, rng):
    pixels = arrays.noise(rng, (48, 64, 3))
    np.save("in.npy", pixels)
    Path("out.npy").write_bytes(b"an earlier result")
    return pixels


def flip(command, target, **how):
    command.ok("orient", "in.npy", target, "--flip=v", **how)


@pytest.mark.parametrize("line, cause", WRONG_USAGE)
def test_wrong_usage_is_status_2(sanitized, line, cause):
    result = sanitized.fails(2, cause, *line.split())
    assert b"--help" in result.stderr and not result.stdout


@pytest.mark.parametrize("line, cause", FAILURES)
def test_refusals_are_status_1(sanitized, line, cause):
    Path("folder.png").mkdir()
    np.save("float.npy", np.zeros((2, 3), "float32"))
    result = sanitized.fails(1, cause, *line.split())
    assert not MEMBER.search(result.stderr)


@pytest.mark.parametrize("short, full", [
    ("resize --size 20 --filter Bilinear", "resize --size 20x20"),
    ("resize --size 9 --coords align_corners",
     "resize --size 9x9 --coords align-corners"),
    ("pool --op AVG --kernel 2 --stride 3 --pad 1",
     "pool --op avg --kernel 2x2 --stride 3x3 --pad 1,1,1,1"),
    ("border --pad 4", "border --pad 4,4,4,4"),
    ("blur --kernel 5", "blur --kernel 5x5 --mode reflect101"),
    ("letterbox --size 9 --type float32", "letterbox --size 9x9 --type f32"),
    ("letterbox --size 9 --type int8", "letterbox --size 9x9 --type s8"),
    ("letterbox --size 9 --bgr", "letterbox --size 9x9 --out-format bgr")])
def test_other_spellings_mean_the_same(tinycv, short, full):
    tinycv.ok(*short.split(), "in.npy", "short.npy")
    tinycv.ok(*full.split(), "in.npy", "full.npy")
    assert_same(np.load("short.npy"), np.load("full.npy"))


@pytest.mark.parametrize("options, rescale, mean, std", [
    ("--std 255", 1, 0, 255), ("--mean 128", 1, 128, 1),
    ("--rescale 1/255 --mean 0.5 --std 0.25", 1 / 255, 0.5, 0.25),
    ("--rescale 1 --mean 0.5 --std 0.25", 1, 0.5, 0.25)])
def test_a_mapping_with_no_type_gives_floats(tinycv, source, options, rescale,
                                             mean, std):
    result = tinycv.ok("letterbox", *FILES.split(), "--size=64x48",
                       *options.split())
    assert b"warning" not in result.stderr
    assert_same(np.load("out.npy"),
                ((source.astype(float) * rescale - mean) / std).astype("f4"))


@pytest.mark.parametrize("options, content, shape", [
    ("--size 32", "32x24+0+4", (32, 32)),
    ("--size 32 --align top-left", "32x24+0+0", (32, 32)),
    ("--size 32 --rotate 90", "24x32+4+0", (32, 32)),
    ("--size 32 --fit stretch", "32x32+0+0", (32, 32)),
    ("--size 24 --fit cover", "32x24-4+0", (24, 24)),
    ("--size 16 --short-side 24", "32x24-8-4", (16, 16)),
    ("--size 64 --multiple 10", "64x48+0+3", (54, 64)),
    ("--size 8 --content 20x10-3+2", "20x10-3+2", (8, 8))])
def test_letterbox_reports_its_content(sanitized, options, content, shape):
    result = sanitized.ok("letterbox", *FILES.split(), *options.split())
    assert result.stderr.endswith(f"letterbox: content {content}\n".encode())
    assert np.load("out.npy").shape == (*shape, 3)


def test_a_crop_may_leave_the_frame_on_request(sanitized, source):
    got = sanitized.apply("letterbox", "in.npy", size=(10, 12),
                          crop="10x12-7+20", pad_crop=True, fill=[1, 2, 3])
    assert (got[:, :7] == [1, 2, 3]).all()
    assert_same(got[:, 7:], source[20:32, :3])


def test_a_zero_point_of_0_takes_the_mean_from_s8(tinycv, source):
    got = tinycv.apply("letterbox", "in.npy", size=(64, 48), type="s8", std=4,
                       zero_point=0)
    assert_same(got, np.rint(source / 4).astype("int8"))


@pytest.mark.parametrize("name", ["a.bin", "a.RAW", "a.yuv"])
def test_some_names_get_the_bare_elements(tinycv, source, name):
    tinycv.ok("letterbox", "in.npy", name, "--size=64x48", "--planar",
              "--type=f32")
    want = source.transpose(2, 0, 1).astype("<f4")
    assert Path(name).read_bytes() == want.tobytes()


def test_options_anywhere_and_odd_file_names(tinycv, source):
    name = "-é $(x) %s\n.npy"
    tinycv.ok("orient", "--flip", "v", "in.npy", "--quiet", "--", name)
    assert_same(np.load(name), source[::-1])


def test_the_engine_and_the_time_are_reported(tinycv):
    words = "resize", "in.npy", "out.npy", "--size=8X6", "--engine=user"
    result = tinycv.ok(*words)
    assert not result.stdout
    assert re.fullmatch(
        rb"resize: 64x48x3 u8 -> 8x6x3 u8, engine user, \d+\.\d+ ms\n",
        result.stderr)
    assert not tinycv.ok(*words, "--quiet").stderr


def test_the_option_wins_over_the_environment(tinycv, monkeypatch):
    monkeypatch.setenv("TINYCV_ENGINE", "user")
    assert b"engine: user\n" in tinycv.ok("info").stdout
    assert b"engine: auto\n" in tinycv.ok("info", "--engine=auto").stdout


def test_info_and_version(tinycv):
    version = re.fullmatch(r"tinycv (\d+\.\d+\.\d+)\n",
                           tinycv.ok("--version").stdout.decode())[1]
    info = tinycv.ok("info", "--engine=user").stdout.decode()
    for line in [f"library: {version}", "node: none", "  accel: absent",
                 "  size: 16384", "  channels: 4096", "  ops: 256"]:
        assert line in info.splitlines()
    assert re.search(r"frames in: .*bayer-rggb.*\nframes out: .*nv12", info)
    assert re.search(r"user: up, SIMD [a-z0-9]+, operations "
                     + " ".join(SUBCOMMANDS[1:-1]), info)


def test_help_and_the_manual_list_the_same_options(tinycv):
    helps = [tinycv.ok(name, "--help").stdout.decode() for name in SUBCOMMANDS]
    overview = tinycv.ok("--help").stdout.decode()
    assert all(f"\n  {name} " in overview for name in SUBCOMMANDS)

    manual = (ROOT / "Documentation/command.rst").read_text()
    option = r"(?<![\w-])--[a-z][a-z-]+"
    assert (set(re.findall(option, manual)) ==
            set(re.findall(option, overview + "".join(helps))))


def test_the_man_page_is_up_to_date():
    made = subprocess.check_output([sys.executable,
                                    ROOT / "tools/cli/manpage.py"])
    assert made == (ROOT / "tools/cli/tinycv.1").read_bytes()


def test_out_may_be_in(tinycv, source):
    flip(tinycv, "in.npy")
    assert_same(np.load("in.npy"), source[::-1])


@pytest.mark.parametrize("exists", [False, True])
def test_a_symbolic_link_is_followed(tinycv, source, exists):
    Path("a").mkdir()
    Path("link.npy").symlink_to("a/second")
    Path("a/second").symlink_to("target")
    if exists:
        Path("a/target").touch()
    flip(tinycv, "link.npy")
    assert Path("link.npy").is_symlink() and Path("a/second").is_symlink()
    assert_same(np.load("a/target"), source[::-1])


def test_permissions_are_kept_or_follow_the_umask(tinycv):
    owner = (NOBODY, NOBODY) if os.geteuid() == 0 else (-1, -1)
    os.chown("out.npy", *owner)
    os.chmod("out.npy", 0o664)
    before = os.stat("out.npy")
    for target in ["out.npy", "new.npy"]:
        flip(tinycv, target, umask=0o027)
    after = os.stat("out.npy")
    assert (after.st_mode, after.st_uid, after.st_gid) == (
        before.st_mode, before.st_uid, before.st_gid)
    assert stat.S_IMODE(os.stat("new.npy").st_mode) == 0o640


def test_a_write_protected_file_stays(tinycv):
    def as_any_user():
        if os.geteuid() == 0:
            assert not ctypes.CDLL(None).prctl(PR_CAPBSET_DROP,
                                               CAP_DAC_OVERRIDE, 0, 0, 0)

    os.chmod("out.npy", 0o444)
    tinycv.fails(1, "out.npy: Permission denied", "orient", *FILES.split(),
                 preexec_fn=as_any_user)


def test_a_named_pipe_is_written_not_replaced(tinycv):
    os.mkfifo("pipe.npy")
    reader = os.open("pipe.npy", os.O_RDONLY | os.O_NONBLOCK)
    flip(tinycv, "pipe.npy")
    flip(tinycv, "out.npy")
    with open(reader, "rb") as pipe:
        assert pipe.read() == Path("out.npy").read_bytes()


@pytest.mark.parametrize("room", [0, 1000])
@pytest.mark.parametrize("target", ["out.npy", "a.png", "a.jpg", "a.idx"])
def test_running_out_of_room_leaves_nothing(sanitized, target, room):
    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    sanitized.fails(1, f"{target}: File too large", "orient", "in.npy", target,
                    preexec_fn=small_files)


@pytest.mark.parametrize("line", ["orient in.npy -", "info", "--help"])
def test_a_full_standard_output_is_an_error(tinycv, line):
    with open("/dev/full", "wb") as full:
        tinycv.fails(1, "No space left", *line.split(), stdout=full)


@pytest.mark.parametrize("fd, line", [(0, f"orient - out.npy {RAW}"),
                                      (1, "orient in.npy -")])
def test_a_closed_stream_is_an_error(tinycv, fd, line):
    tinycv.fails(1, "Bad file descriptor", *line.split(),
                 preexec_fn=lambda: os.close(fd))


@pytest.mark.parametrize("name", ["SIGHUP", "SIGINT", "SIGTERM"])
def test_a_signal_leaves_nothing(tinycv, name):
    number, before = signal.Signals[name], snapshot()
    with subprocess.Popen(
            [tinycv.program, "orient", "-", "out.npy", *RAW.split()],
            preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
            stdin=subprocess.PIPE) as process:
        deadline = time.monotonic() + TIMEOUT
        while snapshot() == before:
            assert process.poll() is None and time.monotonic() < deadline
            time.sleep(0.005)
        process.send_signal(number)
        assert process.wait(TIMEOUT) == -number
    assert snapshot() == before
