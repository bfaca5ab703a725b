# SPDX-License-Identifier: MIT
"""Small videos that ffmpeg makes, and its own reading of them."""

import functools
import struct
import subprocess
import tempfile
from pathlib import Path

import numpy as np

WIDTH, HEIGHT = 64, 48
FRAMES = 12
FFMPEG = ["ffmpeg", "-nostdin", "-loglevel", "error"]
# Chroma is repeated, as the library repeats it.
EXACT = "-sws_flags neighbor+full_chroma_int+accurate_rnd+bitexact"
# Like OpenCV, the library takes luma below 16 as 16, which ffmpeg does not.
NO_BLACK = "colorlevels=romin=0.25:gomin=0.25:bomin=0.25"
H264 = "-c:v libx264 -pix_fmt yuv420p -g 4"
H265 = "-c:v libx265 -x265-params log-level=none"
MJPEG = "-c:v mjpeg -pix_fmt yuvj422p"
FASTSTART = "-movflags faststart"


@functools.cache
def encode(name: str, options: str = "", frames: int = FRAMES,
           size: str = f"{WIDTH}x{HEIGHT}") -> bytes:
    """A moving test card, in the container that the name asks for."""
    card = f"testsrc=size={size}:rate=5:duration={frames / 5},{NO_BLACK}"
    if name.endswith(".y4m"):
        options += " -strict -1"
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*FFMPEG, "-f", "lavfi", "-i", card, *options.split(),
                        "-threads", "1", name], cwd=folder, check=True)
        return Path(folder, name).read_bytes()


def make(name: str, options: str = "", frames: int = FRAMES,
         size: str = f"{WIDTH}x{HEIGHT}") -> str:
    Path(name).write_bytes(encode(name, options, frames, size))
    return name


def decode(name: str, pixels: str, options: str = "") -> bytes:
    """Each frame once, as raw frames of that format."""
    return subprocess.check_output([
        *FFMPEG, "-i", name, *f"{EXACT} {options}".split(), "-fps_mode",
        "passthrough", "-f", "rawvideo", "-pix_fmt", pixels, "-"])


def rgb(name: str, width: int = WIDTH, height: int = HEIGHT,
        options: str = "") -> np.ndarray:
    return np.frombuffer(decode(name, "rgb24", options),
                         "uint8").reshape(-1, height, width, 3)


def packets(name: str) -> list[tuple[int, int]]:
    """The position and the size of each frame's data, in the file's order."""
    lines = subprocess.check_output([
        "ffprobe", "-loglevel", "error", "-select_streams", "v",
        "-show_entries", "packet=pos,size", "-of", "csv=p=0", name],
        text=True).split()
    return [(int(line.split(",")[1]), int(line.split(",")[0]))
            for line in lines]


def set_display_matrix(name: str, a: float, b: float, c: float,
                       d: float) -> str:
    """In an MP4 or a MOV: (x, y) is shown at (ax + cy, bx + dy)."""
    data = bytearray(Path(name).read_bytes())
    struct.pack_into(">5i", data, data.rindex(b"tkhd") + 44,
                     *(round(v * 65536) for v in (a, b, 0, c, d)))
    Path(name).write_bytes(data)
    return name


def y4m(header: str, *frames: bytes) -> bytes:
    return (f"YUV4MPEG2 {header}\n".encode() +
            b"".join(b"FRAME\n" + frame for frame in frames))


def multipart(jpegs: list[bytes], lengths: bool = True) -> bytes:
    """As a network camera sends them."""
    return b"".join(
        b"--frame\r\nContent-Type: image/jpeg\r\n" +
        (b"Content-Length: %d\r\n" % len(jpeg) if lengths else b"") +
        b"\r\n" + jpeg + b"\r\n" for jpeg in jpegs)
