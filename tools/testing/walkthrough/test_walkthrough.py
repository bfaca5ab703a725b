# SPDX-License-Identifier: MIT
"""The manual's shell commands, in a new checkout; steps.toml tells how."""

import os
import re
import shlex
import sys
import tomllib
from pathlib import Path

import pytest
from PIL import Image

from tools.build.host import CPUS, ROOT, clean_environment, host_arch, output
from tools.testing.manual import examples, literals
from tools.vm import kernel, source

HERE = Path(__file__).parent
STEPS = tomllib.loads((HERE / "steps.toml").read_text())
COMMAND = re.compile(r"(\$|bitbake\S*|build/\S+|cp|make|pip|sudo|tinycv|"
                     r"tools/\S+)\s")
# The suite "cookbook" runs those of the command's page.
BLOCKS = [f"{page.name}: {block}"
          for page in sorted((ROOT / "Documentation").glob("*.rst"))
          for block in literals(page.read_text())
          if COMMAND.match(block) and page.name != "command.rst"]

# The rest of a program around the example of the ioctls.
PROGRAM = """
#include <fcntl.h>
#include <linux/sync_file.h>
#include <poll.h>
#include <stdio.h>
#include <xf86drm.h>
#include <drm/tinycv_accel.h>

static __u32 buffer(int fd)
{
    struct drm_tinycv_bo_create args = { .size = 640 * 480 * 3 };

    drmIoctl(fd, DRM_IOCTL_TINYCV_BO_CREATE, &args);
    return args.handle;
}

int main(void)
{
    int fd = open("/dev/dri/renderD128", O_RDWR);
    __u32 in = buffer(fd), out = buffer(fd);
    struct sync_file_info info = {};

    %s
    poll(&(struct pollfd){ submit.fence_fd, POLLIN }, 1, -1);
    drmIoctl(submit.fence_fd, SYNC_IOC_FILE_INFO, &info);
    return printf("status %%d", info.status) < 0;
}
"""


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    into = tmp_path_factory.mktemp("checkout")
    output(["make", "dist", f"O={into}"], ROOT, clean_environment())
    output(["tar", "--extract", "--strip-components=1", "--file",
            *into.glob("dist/*.tar.gz")], into)
    Image.radial_gradient("L").convert("RGB").save(into / "photo.jpg")
    return into


def commands(name):
    """The block of a step, less what the manual shows of its output."""
    block, = [block for block in BLOCKS if block.startswith(name)]
    text = block.partition(": ")[2]
    if text.startswith("$"):
        text = "".join(re.findall(r"(?m)^\$ (.*\n)", text))
    for old, new in STEPS[name].get("replace", []):
        assert old in text
        text = text.replace(old, new)
    return text


def run(script, checkout, *prefix):
    old = kernel.stock(host_arch(), source.OLD_SERIES)
    return output([
        *prefix, "env", f"MAKEFLAGS=-j{CPUS}", f"KDIR={old.kdir}",
        f"PYTHON={sys.executable}", "bash", "-eo", "pipefail", "-c",
        f"exec 2>&1\n{script}"], checkout, clean_environment())


def as_root(scratch):
    old = kernel.stock(host_arch(), source.OLD_SERIES)
    return [*(["sudo"] if os.geteuid() else []), "unshare", "--mount",
            HERE / "as-root.sh", scratch, old.modules.name, old.kdir,
            source.stable_source()]


def test_each_block_has_a_step():
    assert [block for block in BLOCKS
            if not block.startswith(tuple(STEPS))] == []


@pytest.mark.parametrize("name", STEPS, ids=str.strip)
def test_step(checkout, tmp_path, name):
    step, text, first = STEPS[name], commands(name), ""
    if "skip" in step:
        pytest.skip(step["skip"])
    where = step.get("where")
    if where == "guest":
        first = "".join(re.findall(r"(?m)^make .*\n", text))
        text = text.removeprefix(first)
    if where:
        text = text.replace("sudo ", "")
    script = "\n".join([
        commands(step["follows"]) if "follows" in step else "",
        step.get("before", ""), text, step.get("after", "")])
    if where == "guest":
        script = (f"{first}tools/vm/run {step.get('vm', '')} -- "
                  f"sh -ec {shlex.quote(script)}")

    prefix = as_root(tmp_path) if where == "root" else []
    said = run(script, checkout, *prefix)
    assert re.search(step["says"], said, re.DOTALL), said


def test_ioctls(checkout):
    code, = examples("Documentation/ioctls.rst", "c")
    (checkout / "ioctls.c").write_text(PROGRAM % code)
    said = run("cc -Werror -Iuapi ioctls.c $(pkg-config --cflags --libs libdrm)"
               "\ntools/vm/run --kernel 6.1 -- ./a.out", checkout)
    assert said.endswith("status 1")
