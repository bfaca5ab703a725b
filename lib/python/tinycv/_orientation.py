# SPDX-License-Identifier: MIT
"""The orientation that a PIL image's EXIF or XMP data records.

An image that is made from another, as by convert(), has no format, and inherits
those data whether or not its pixels were turned.
"""

from __future__ import annotations

import re
import struct
import sys
from typing import Any

from ._errors import misuse

ORIENTATION, XMP, EXIF_IFD = 274, 700, 34665
PIXEL_WIDTH, PIXEL_HEIGHT = 40962, 40963
# For each value of the tag, the member of PIL.Image.Transpose that undoes it.
METHODS = {2: 0, 3: 3, 4: 1, 5: 5, 6: 4, 7: 6, 8: 2}
SIDEWAYS = (5, 6, 7, 8)
# The upright edges that are stored last: 1 for the left, and 2 for the top.
FLIPS = {2: 1, 3: 3, 4: 2, 6: 1, 7: 3, 8: 2}

EXIF_KEYS = {"exif", "Raw profile type exif"}
XMP_KEYS = ("XML:com.adobe.xmp", "xmp")
XMP_TAG = re.compile(r'tiff:Orientation(?:="|>)([0-9])')


def in_xmp(image: Any) -> int | None:
    """For the formats whose XMP getexif() reads only from Pillow 11 on."""
    packets = [image.info[key] for key in XMP_KEYS if key in image.info] or [
        data for name, data in getattr(image, "applist", ()) if name == "APP1"]
    if image.format == "TIFF":
        packets = [image.tag_v2.get(XMP)]
    found = XMP_TAG.search("".join(map(str, packets)))
    return int(found[1]) if found else None


def in_exif(image: Any) -> tuple[Any, tuple[Any, Any]]:
    """The tag, and the size that the camera stored. Damaged data have none."""
    try:
        exif = image.getexif()
        tag = exif.get(ORIENTATION)
        details = {} if image.format or not tag else exif.get_ifd(EXIF_IFD)
    except (SyntaxError, TypeError, ValueError, struct.error):
        tag, details = None, {}
    return tag, (details.get(PIXEL_WIDTH), details.get(PIXEL_HEIGHT))


def exif_alone(image: Any) -> Any:
    """The tag, where getexif() cannot have taken it from XMP."""
    probe = image.crop((0, 0, 1, 1))
    for key in XMP_KEYS:
        probe.info.pop(key, None)
    return in_exif(probe)[0]


def orientation(image: Any) -> Any:
    # Later releases turn opened images in place, which may leave a stale tag in
    # XMP. So for those images they have the last word.
    is_old = int(sys.modules["PIL"].__version__.partition(".")[0]) < 10
    if image.format == "TIFF":
        # Pillow has applied the TIFF's own tag as it loaded the pixels.
        turned = ORIENTATION in image.tag_v2 or not is_old
        return None if turned else in_xmp(image)

    tag, stored_size = in_exif(image)
    has_exif = EXIF_KEYS & image.info.keys()
    if image.format or not has_exif:
        unread = tag is None and (is_old or not has_exif)
        return in_xmp(image) if unread else tag

    # transpose() leaves the tag, and before Pillow 11, exif_transpose() leaves
    # its copy in XMP.
    if (tag in SIDEWAYS and stored_size[::-1] == image.size != stored_size
            or tag in METHODS and in_xmp(image) and not exif_alone(image)):
        raise misuse(f"the image has the orientation {tag}, but may have been "
                     "turned already; give it as Image.open() does, or give "
                     "np.asarray(image) to take it as it is")
    return tag


def load(image: Any) -> None:
    if image.format != "TIFF" or image.tag_v2.get(ORIENTATION) not in SIDEWAYS:
        image.load()
        return
    # Pillow 12 maps an uncompressed file by its name, with the upright sides in
    # place of the stored ones, which scrambles the rows.
    name, image.filename = image.filename, ""
    try:
        image.load()
    finally:
        image.filename = name


def upright(image: Any) -> Any:
    """The image or a turned copy."""
    load(image)
    method = METHODS.get(orientation(image))
    return image if method is None else image.transpose(method)
