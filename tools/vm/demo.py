# SPDX-License-Identifier: MIT
"""make demo: one photograph through every engine, with the bytes compared."""

import hashlib
import math
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from tools.build import cache, setup
from tools.build.debian import Archive
from tools.build.host import (ROOT, Failure, build_dir, host_arch, output,
                              run_main, say)
from tools.build.make import build

PHOTO_PACKAGE = "python3-skimage"
PHOTO = "coffee.png"
RESIZED_SIDE = 480
FRAME_SIDE = 800
KERNEL_ENGINES = ("accel", "cpu")
# What tinycv.Recipe.from_model() gives for Qwen2-VL: bicubic, and f32 patches.
RECIPE = ROOT / "tools/testing/recipes/saved/v1-patches.recipe"
MODEL = "qwen2-vl"

# A shell function that runs tinycv, and says what it cost the accelerator.
COUNTED = """
busy() { tinycv info | sed -n 's/.*busy cycles: //p'; }
counted() {
    before=$(busy)
    tinycv "$@"
    cycles=$(($(busy) - before))
    [ "$cycles" = 0 ] || echo "  $cycles cycles of the accelerator" >&2
}"""


def default_photo() -> Path:
    """One of scikit-image's samples. The package is not installed."""
    def fill(into: Path) -> None:
        Archive(host_arch()).unpack([PHOTO_PACKAGE], into)
        next(into.glob(f"usr/**/{PHOTO}")).rename(into / PHOTO)
        shutil.rmtree(into / "usr")

    return cache.entry("photo", fill) / PHOTO


def tinycv(arguments: list[str], folder: Path) -> str:
    return output([build_dir() / "bin/tinycv", *arguments, "--engine", "user"],
                  folder, with_errors=True)


def fitted_rows(photo: str, folder: Path) -> list[bytes]:
    """The photograph as RGB rows, scaled to even sides of about FRAME_SIDE."""
    said = tinycv(["letterbox", photo, "square.npy", "--filter", "antialias",
                   "--size", f"{FRAME_SIDE}x{FRAME_SIDE}"], folder)
    content = re.search(r"content (\d+)x(\d+)\+(\d+)\+(\d+)", said)
    assert content, said
    width, height, left, top = map(int, content.groups())
    square = (folder / "square.npy").read_bytes()[-3 * FRAME_SIDE ** 2:]
    (folder / "square.npy").unlink()
    starts = (3 * (y * FRAME_SIDE + left)
              for y in range(top, top + max(height & ~1, 2)))
    return [square[start:start + 3 * max(width & ~1, 2)] for start in starts]


def nv12(rows: list[bytes]) -> bytes:
    """What a camera would deliver: BT.601 with limited range."""
    frame = bytearray()
    for row in rows:
        frame.extend(16 + (66 * r + 129 * g + 25 * b + 128 >> 8)
                     for r, g, b in zip(row[::3], row[1::3], row[2::3]))
    for row in rows[::2]:
        for r, g, b in zip(row[::6], row[1::6], row[2::6]):
            frame.append(128 + (-38 * r - 74 * g + 112 * b + 128 >> 8))
            frame.append(128 + (112 * r - 94 * g - 18 * b + 128 >> 8))
    return bytes(frame)


def jobs(photo: str, width: int, height: int,
         engine: str) -> dict[str, list[str]]:
    """The command's arguments for each operation, and for a model's input."""
    size = "x".join(str(math.ceil(side * RESIZED_SIDE / FRAME_SIDE))
                    for side in (width, height))
    resized = f"resize-{engine}.png"
    table = {
        "resize": (photo, f"--size {size}"),
        "pool": (resized, "--op max --kernel 3x3 --stride 2x2 --pad 1,1,1,1"),
        "border": (resized, "--pad 48,48,48,48 --mode reflect"),
        "letterbox": ("frame.nv12", "--size 640x640 --in-format nv12 "
                      f"--in-size {width}x{height}"),
    }
    pictures = {name: [name, source, f"{name}-{engine}.png", *options.split()]
                for name, (source, options) in table.items()}
    return pictures | {MODEL: ["letterbox", photo, f"{MODEL}-{engine}.npy",
                               "--recipe", f"{MODEL}.recipe"]}


def run_in_guest(commands: list[list[str]], folder: Path) -> None:
    script = ["set -e", COUNTED, 'echo "Linux $(uname -r)"',
              "tinycv info | sed '/^limits/,$d'",
              *(shlex.join(["counted", *command]) for command in commands),
              "echo 'Interrupts from the accelerator:'",
              "grep tinycv /proc/interrupts"]
    env = dict(os.environ, O=str(build_dir()))
    if subprocess.run([ROOT / "tools/vm/run", "--",
                       "sh", "-c", "\n".join(script)], cwd=folder, env=env,
                      stdin=subprocess.DEVNULL).returncode:
        raise Failure("the guest did not finish its jobs")


def agree(name: str, folder: Path) -> bool:
    suffix = "npy" if name == MODEL else "png"
    sums = {engine: hashlib.sha256(
        (folder / f"{name}-{engine}.{suffix}").read_bytes()).hexdigest()
        for engine in (*KERNEL_ENGINES, "user")}
    same = len(set(sums.values())) == 1
    print(f"{name:10}", *(f"{k} {v[:8]} " for k, v in sums.items()),
          "identical" if same else "DIFFERENT")
    return same


def copy_photo(source: Path, folder: Path) -> str:
    """Guests do not see every host folder, so the photograph comes along."""
    name = f"photo{source.suffix}"
    data = source.read_bytes()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(data)
    return name


def main() -> int:
    own = os.environ.get("TINYCV_DEMO_IMAGE")
    if own and not os.path.isfile(os.path.expanduser(own)):
        raise Failure(f"IMAGE is not a file: {own}")
    setup.require(["demo", f"vm-{host_arch().name}"])
    folder = build_dir() / "demo"
    photo = copy_photo(Path(own).expanduser() if own else default_photo(),
                       folder)
    say("Building the library and the command")
    build(host_arch(), ["all"])
    rows = fitted_rows(photo, folder)
    (folder / "frame.nv12").write_bytes(nv12(rows))
    shutil.copyfile(RECIPE, folder / f"{MODEL}.recipe")
    size = len(rows[0]) // 3, len(rows)

    on_host = jobs(photo, *size, "user")
    for arguments in on_host.values():
        tinycv(arguments, folder)
    say("Preparing a guest with Debian's kernel and the simulated core.\n"
        "Its cycles are exact, but times in the guest say nothing of hardware.")
    run_in_guest([
        [*arguments, "--engine", engine] for engine in KERNEL_ENGINES
        for arguments in jobs(photo, *size, engine).values()], folder)

    print("\nSHA-256 of each result (user ran on the host, with no driver):")
    if not all([agree(name, folder) for name in on_host]):
        raise Failure("the engines disagree")
    print(f"\nThe pictures are in {folder}, with Qwen2-VL's tensors")
    return 0


if __name__ == "__main__":
    run_main("demo", main)
