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


# For each layout: the pixels across and down that share their chroma, what
# repeats in a row of each plane, and where a 10-bit sample lies in its word.
LAYOUTS = {
    "i422": (2, 1, "Y U V", None), "i444": (1, 1, "Y U V", None),
    "i440": (1, 2, "Y U V", None), "i010": (2, 2, "Y U V", 0),
    "i210": (2, 1, "Y U V", 0), "i410": (1, 1, "Y U V", 0),
    "p010": (2, 2, "Y UV", 6), "y210": (2, 1, "YUYV", 6),
    "nv61": (2, 1, "Y VU", None), "nv42": (1, 1, "Y VU", None),
    "yvyu": (2, 1, "YVYU", None), "vyuy": (2, 1, "VYUY", None),
    "ayuv": (1, 1, "AYUV", None), "vuya": (1, 1, "VUYA", None),
}
# OpenCV names a mosaic by the second and third pixels of its second row.
MOSAICS = {"bayer-rggb": cv2.COLOR_BayerBG2RGB,
           "bayer-bggr": cv2.COLOR_BayerRG2RGB,
           "bayer-grbg": cv2.COLOR_BayerGB2RGB,
           "bayer-gbrg": cv2.COLOR_BayerGR2RGB}


def random_planes(rng, name, size):
    """Y, U and V, with the depth and the subsampling of a layout."""
    across, down, _, shift = LAYOUTS[name]
    chroma = -(-size[1] // down), -(-size[0] // across)
    return [rng.integers(256 if shift is None else 1024, size=shape)
            for shape in (size[::-1], chroma, chroma)]


def lay_out(rng, name, y, u, v):
    """The bytes of a frame. Every bit that holds no sample is noise."""
    _, _, units, shift = LAYOUTS[name]
    data = b""
    for unit in units.split():
        samples = {"Y": y, "U": u, "V": v, "A": arrays.noise(rng, y.shape)}
        if unit.count("Y") == 2:
            even = np.pad(y, [(0, 0), (0, y.shape[1] % 2)])
            samples.update(Y=even[:, ::2], y=even[:, 1::2])
            unit = "y".join(unit.rsplit("Y", 1))
        plane = np.dstack([samples[letter] for letter in unit])
        if shift is not None:
            stray = arrays.noise(rng, plane.shape, "<u2")
            plane = plane << shift | stray & ~np.uint16(1023 << shift)
        data += plane.astype("u1" if shift is None else "<u2").tobytes()
    return data


def numpy_rgb(name, y, u, v):
    """By the manual's formula for BT.601 at limited range."""
    across, down, _, shift = LAYOUTS[name]
    y, u, v = (plane >> (0 if shift is None else 2) for plane in (y, u, v))
    u, v = (plane.repeat(down, 0).repeat(across, 1)[:len(y), :y.shape[1]] - 128
            for plane in (u, v))
    y = 1220542 * np.maximum(y - 16, 0) + 2**19
    sums = [y + 1673527 * v, y - 409993 * u - 852492 * v, y + 2116026 * u]
    return (np.dstack(sums) >> 20).clip(0, 255).astype("uint8")
