# SPDX-License-Identifier: MIT
"""Prints the prefix of a GStreamer that has DMA_DRM caps, from conda-forge."""

from tools.build import conda

# Its pkg-config files require those of the last three.
PACKAGES = ["gstreamer=1.28", "gst-plugins-base", "gst-plugins-good", "glib",
            "zlib", "expat"]

if __name__ == "__main__":
    print(conda.prefix("gstreamer", PACKAGES))
