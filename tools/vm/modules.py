# SPDX-License-Identifier: MIT
"""The kernel modules that a guest gets: the driver, a mock, and Linux's own."""

import lzma
import os
import re
from pathlib import Path, PurePosixPath

from tools.build import cache
from tools.build.host import ROOT, say
from tools.build.make import build_module, kbuild_dir
from tools.vm.cpio import Archive
from tools.vm.kernel import Kernel
from tools.vm.options import Options

# Those that are not built into the kernel at hand, with their dependencies.
BOOT = ("virtio_pci", "virtio_mmio", "virtio_console", "9pnet_virtio", "9p")
ON_REQUEST = ("drm", "drm_shmem_helper", "vivid")
DRIVER_SOURCE = "drivers/accel/tinycv"
MOCK_SOURCE = "tools/testing/mock"


def source_state(source: str) -> str:
    """Changes when a module's source does, which spares asking Kbuild."""
    tree = os.walk(ROOT / source, followlinks=True)
    paths = sorted(Path(top, name) for top, _, names in tree for name in names)
    return cache.digest(*(f"{path} {path.stat().st_mtime_ns}"
                          for path in paths))


def built(options: Options, kernel: Kernel, source: str, product: Path,
          settings: list[str]) -> bytes:
    folder = product.parent
    stamp = folder / "source-state"
    with cache.locked(folder):
        state = source_state(source)
        if not stamp.exists() or stamp.read_text() != state:
            say(f"Building the module for {folder.name}")
            build_module(options.arch, kernel.kdir, folder,
                         [f"module_source={source}", *settings])
            stamp.write_text(state)
        return product.read_bytes()


def driver(options: Options, kernel: Kernel) -> bytes:
    """tinycv.ko for that kernel, built if need be."""
    if options.module:
        return options.module.read_bytes()
    folder = kbuild_dir(kernel.name)
    settings = []
    if options.kernel == "debug":
        # Whatever the kernel does: a call for each access is slow to emulate.
        settings.append("CONFIG_KASAN_INLINE=y")
    elif options.arch.name == "arm":
        # Debian's 64-bit modpost misreads a 32-bit device-tree table. Guests
        # load the module by name, so the table is hidden from it.
        settings.append("CFLAGS_tinycv_platform.o=-D__mod_of__"
                        "tinycv_platform_ids_device_table=tinycv_of_table")
    if options.kunit:
        settings.append("CONFIG_DRM_ACCEL_TINYCV_KUNIT_TEST=y")
        folder = folder.with_name(f"{kernel.name}-kunit")
    return built(options, kernel, DRIVER_SOURCE, folder / "tinycv.ko", settings)


def mock(options: Options, kernel: Kernel) -> bytes:
    """The tests' mock device, with the model of a cache where that can work."""
    folder = kbuild_dir(f"{kernel.name}-mock")
    return built(options, kernel, MOCK_SOURCE, folder / "tinycv_mock.ko",
                 ["CACHE_MODEL=y"] if options.can_model_cache else [])


def module_name(path: str) -> str:
    return os.path.basename(path).partition(".")[0].replace("-", "_")


def unpacked(kernel: Kernel) -> Path:
    """NAME.ko for each module that guests may want, and their modules.dep."""
    def fill(into: Path) -> None:
        table = {}
        for line in (kernel.modules / "modules.dep").read_text().splitlines():
            paths = line.replace(":", "").split()
            table[module_name(paths[0])] = paths
        needed = {path for name in BOOT + ON_REQUEST
                  for path in table.get(name, [])}
        lines = []
        for path in sorted(needed):
            name, data = module_name(path), (kernel.modules / path).read_bytes()
            (into / f"{name}.ko").write_bytes(
                lzma.decompress(data) if path.endswith(".xz") else data)
            others = (f" {module_name(dep)}.ko" for dep in table[name][1:])
            lines.append(f"{name}.ko:{''.join(others)}\n")
        (into / "modules.dep").write_text("".join(lines))

    key = cache.digest(*BOOT, *ON_REQUEST)
    return cache.entry(f"modules/{kernel.name}-{key}", fill)


def driver_dependencies(module: bytes, table: str) -> str:
    """The driver's line for modules.dep, which is loaded right to left."""
    depends = re.search(rb"\0depends=([^\0]*)", module)
    direct = depends[1].decode().replace("-", "_").split(",") if depends else []
    order: list[str] = []
    for line in table.splitlines():
        if module_name(line) in direct:
            order += reversed(line.replace(":", "").split())
    return f"tinycv.ko: {' '.join(reversed(dict.fromkeys(order)))}\n"


def add_to(archive: Archive, options: Options, kernel: Kernel,
           module: bytes | None) -> list[str]:
    """Fill /lib/modules, and return the names to load before anything else."""
    source = unpacked(kernel)
    top = PurePosixPath("/lib/modules", kernel.modules.name)
    for path in source.glob("*.ko"):
        archive.file(top / path.name, path.read_bytes())
    table = (source / "modules.dep").read_text()
    if module is not None:
        archive.file(top / "tinycv.ko", module)
        archive.file(top / "tinycv_mock.ko", mock(options, kernel))
        table += driver_dependencies(module, table) + "tinycv_mock.ko:\n"
    archive.file(top / "modules.dep", table.encode())
    return [name for name in BOOT if (source / f"{name}.ko").exists()]
