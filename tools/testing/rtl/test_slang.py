# SPDX-License-Identifier: MIT
"""slang holds the files that ship to the standard, more strictly than Yosys."""

import pytest

from tools.build import conda, hdl
from tools.build.host import host_arch, output


@pytest.mark.skipif(host_arch().name != "x86_64",
                    reason="slang is installed only for x86-64")
@pytest.mark.parametrize("options", [
    [], ["-DSYNTHESIS"], ["-GWideMultipliers=0"],
    ["-GDataWidth=128", "-GPooling=0", "-GResampling=0"]])
def test_slang_elaborates_the_list(options):
    slang = conda.prefix("slang", ["slang-verilog=11"]) / "bin/slang"
    output([slang, "-Werror", "--top", hdl.WRAPPER, *options, "-F",
            hdl.FILE_LIST])
