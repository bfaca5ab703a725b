# SPDX-License-Identifier: MIT
"""The examples on the pages of the command and the library."""

import gzip
import re
import struct

import numpy as np
import pytest
from PIL import Image

from tools.build.host import ROOT, build_dir, output
from tools.testing.manual import examples, literals

HEADERS = ROOT / "lib/libtinycv/include"

# What the library's fragments take for granted. A call that fails ends it.
PROGRAM = """
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <tinycv.h>

static int checked(int err)
{
    if (err) {
        puts(tinycv_last_error());
        exit(1);
    }
    return 0;
}

%(wrappers)s

static unsigned char pixels[3][480 * 640 * 3];
static int frames = 3;

#define next_frame() (frames ? pixels[--frames] : NULL)
#define decode_into(data) memset(data, 1, size)
#define detect(input, boxes) 1
#define RGB(n, w, h) { .planes[0].data = pixels[n], .width = w, .height = h, \\
                       .format = TINYCV_FORMAT_RGB }

int main(void)
{
    struct tinycv_image frame = RGB(0, 640, 480), src = frame;
    struct tinycv_image upright = RGB(1, 480, 640), small = RGB(2, 48, 64);
    struct tinycv_image dst = small, image = { .width = 9, .height = 9,
                                               .channels = 1 };
    struct tinycv_image model_output = small, frame_labels = RGB(1, 640, 480);
    const double to_template[] = { 1, 0, 0, 0, 1, 0 };
    TINYCV_OPTS(tinycv_letterbox_opts, opts, .flags = 0);
    struct tinycv_point landmarks[1] = {};
    struct tinycv_box boxes[1] = {};
    struct tinycv_buffer *buffer, *input;
    struct tinycv_batch *batch;
    struct tinycv *ctx;
    int err, fence, camera_fence;
    size_t count = 1;
    uint64_t size;
    void *data;

    tinycv_open(&ctx, NULL);
    tinycv_buffer_create(ctx, 1 << 23, &input);
    tinycv_buffer_create(ctx, 1 << 23, &buffer);
    tinycv_batch_create(ctx, &batch);
    tinycv_batch_resize(batch, &frame, &small, NULL);
    tinycv_batch_submit(batch, 0, &camera_fence);
    tinycv_batch_reset(batch);

    struct tinycv_image tensor = { .planes[0].buffer = input, .width = 64,
                                   .height = 64, .format = TINYCV_FORMAT_RGB };
    {
        %(fragment)s
        /* Where a fragment only describes a frame. */
        if (frame.planes[0].buffer)
            tinycv_resize(ctx, &frame, &small, NULL);
    }
    return puts("done") < 0;
}
"""
FRAGMENTS = examples("Documentation/library.rst", "c")
assert FRAGMENTS


@pytest.mark.parametrize("fragment", FRAGMENTS, ids=range(len(FRAGMENTS)))
def test_library(tmp_path, fragment):
    calls = re.findall(r"^int (tinycv_\w+)", (HEADERS / "tinycv.h").read_text(),
                       re.MULTILINE)
    (tmp_path / "main.c").write_text(PROGRAM % {
        "fragment": fragment, "wrappers": "\n".join(
            f"#define {call}(...) checked({call}(__VA_ARGS__))"
            for call in calls)})
    output(["cc", "-Werror", "-I", HEADERS, "main.c", "-L", build_dir() / "lib",
            "-ltinycv", "-Xlinker", "-rpath", "-Xlinker", build_dir() / "lib"],
           cwd=tmp_path)
    assert output([tmp_path / "a.out"]) == "done\n"


def test_command(tmp_path):
    page = (ROOT / "Documentation/command.rst").read_text()
    (tmp_path / "frame.yuv").write_bytes(bytes(1920 * 1080 * 3 // 2))
    Image.new("RGB", (500, 375)).save(tmp_path / "photo.jpg")
    np.save(tmp_path / "logits.npy", np.zeros((1, 21, 65, 65), "f4"))
    (tmp_path / "train-images-idx3-ubyte.gz").write_bytes(gzip.compress(
        struct.pack(">4I", 0x803, 5, 28, 28) + bytes(5 * 28 * 28)))
    output(["ffmpeg", "-f", "lavfi", "-i", "testsrc", "-frames", "3",
            "-pix_fmt", "yuv420p", "in.mp4"], cwd=tmp_path)

    shapes = []
    for block in literals(page.partition("Examples")[2]):
        output(["bash", "-eo", "pipefail", "-c", block], cwd=tmp_path)
        shapes += [np.load(tmp_path / name).shape
                   for name in re.findall(r"(?:input|large)\.npy", block)]
    assert shapes == [(3, 640, 640), (3, 224, 224), (1, 21, 513, 513)]
    assert (tmp_path / "small.idx").stat().st_size == 16 + 5 * 14 * 14
    assert (tmp_path / "out.mp4").stat().st_size
