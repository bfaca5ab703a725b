# SPDX-License-Identifier: MIT
"""Raw camera frames, and their RGB form according to OpenCV."""

import cv2
import numpy as np

import arrays

YUV_FORMATS = ["nv12", "nv21", "i420", "yuyv", "uyvy"]
PLAIN_FORMATS = {"gray": [0, 0, 0], "rgb": [0, 1, 2], "bgr": [2, 1, 0],
                 "rgba": [0, 1, 2], "bgra": [2, 1, 0]}
FORMATS = YUV_FORMATS + list(PLAIN_FORMATS)


def is_packed(name):
    return name in ("yuyv", "uyvy")


def pack(name, y, u, v):
    """A packed format takes luma for a whole number of pairs."""
    if is_packed(name):
        chroma = np.dstack([u, v]).reshape(y.shape)
        pair = [y, chroma] if name == "yuyv" else [chroma, y]
        return np.dstack(pair).tobytes()
    if name == "i420":
        return y.tobytes() + u.tobytes() + v.tobytes()
    pair = [u, v] if name == "nv12" else [v, u]
    return y.tobytes() + np.dstack(pair).tobytes()


def opencv_rgb(name, y, u, v):
    """OpenCV takes even sizes only."""
    height, width = y.shape
    data = np.frombuffer(pack(name, y, u, v), "uint8")
    shape = (height, width, 2) if is_packed(name) else (-1, width)
    code = getattr(cv2, f"COLOR_YUV2RGB_{name.upper()}")
    return cv2.cvtColor(data.reshape(shape), code)


def random_frame(rng, name, size):
    """Returns the bytes of a frame, and its RGB form."""
    width, height = size
    if name in PLAIN_FORMATS:
        channels = 1 if name == "gray" else len(name)
        pixels = arrays.noise(rng, (height, width, channels))
        return pixels.tobytes(), pixels[..., PLAIN_FORMATS[name]].copy()

    pairs = (width + 1) // 2
    rows = height if is_packed(name) else (height + 1) // 2
    y = arrays.noise(rng, (height if is_packed(name) else 2 * rows, 2 * pairs))
    u, v = arrays.noise(rng, (2, rows, pairs))
    data = pack(name, y if is_packed(name) else y[:height, :width], u, v)
    return data, opencv_rgb(name, y, u, v)[:height, :width].copy()
