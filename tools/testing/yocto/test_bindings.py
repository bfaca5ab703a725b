# SPDX-License-Identifier: MIT
"""The GStreamer plugin's recipe, for arm64. The Python module's has no task of
its own: openembedded-core's class builds the wheel."""

from tools.build.host import ARCHES, output
from tools.testing.yocto.machine import Machine


def test_the_plugin_is_packaged():
    machine = Machine(ARCHES["arm64"], {"UNPACKDIR": "${WORKDIR}/sources"})
    name = "gstreamer1.0-plugins-tinycv"
    recipe = machine.program(name, machine.program("libtinycv"),
                             purpose="sysroot-gstreamer")
    plugin = "usr/lib/gstreamer-1.0/libgsttinycv.so"
    assert recipe.packages() == {f"/{plugin}": name}
    dynamic = output(["readelf", "-d", recipe.path("D") / plugin])
    assert "libtinycv.so.1" in dynamic and "RUNPATH" not in dynamic
