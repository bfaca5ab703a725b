# SPDX-License-Identifier: MIT
"""The numbers that a header fixes: offsets, sizes, enumerators and macros.

clang reads the header and works each number out for a target, so nothing has
to run there, and the result is the same on every host.
"""

import json
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tools.build.host import ROOT, host_arch, output

Facts = dict[str, int]

# make abi writes today's records. Those of the release never change.
RECORDS = Path(__file__).parent
RELEASE = ROOT / "tools/testing/release/1.1.0"
DRIVER = ROOT / "drivers/accel/tinycv"
BITS_64 = ("x86_64-linux-gnu", "aarch64-linux-gnu")
# i386 aligns a 64-bit member to 4 bytes, so it shows any implicit padding.
BITS_32 = ("arm-linux-gnueabihf", "i386-linux-gnu")
# Unused space may be given a name later. Versions move with each release.
SPARE = re.compile(r"pad\d*|reserved\d*")
MOVING = re.compile(r"TINYCV_VERSION_\w+|TINYCV_HW_VERSION_MINOR")
# An ioctl's number holds its structure's size, which the kernel lets grow.
IOCTL_SIZE_BITS = 0x3fff0000

# What the release had and was removed on purpose. The changelog has each.
REMOVED = (
    # Hardware interface 1.
    r"tinycv_hw_(segment|block|buffer|command|completion)\b.*",
    r"TINYCV_HW_(BLOCK_SEGMENTS|COMMAND_TABLE|INTERNAL|VERSION_MAJOR)",
    r"TINYCV_REG_(OPS|FEATURES|COMPLETIONS_LO|COMPLETIONS_HI)",
    # The commands of hardware interface 2. Its registers and lists remain.
    r"tinycv_hw2_(command|header|plane|span)\b.*",
    r"TINYCV_HW2_(COLUMN|ELEMENT|KIND|PASS|ROW|SAMPLE|SPAN|STORE)_\w+",
    r"TINYCV_HW2_(LINE_SCALE_SHIFT|VALUE_LANES_SHIFT|MAX_PASSES|NOTIFY)",
    r"TINYCV_HW2_VERSION_MAJOR",
    # The feature bits. The alias drm_tinycv_op.pad went too, but is SPARE.
    r"DRM_TINYCV_FEATURE_\w+",
    r"drm_tinycv_info\.(accel|cpu)_features .*",
)


@dataclass(frozen=True)
class Interface:
    """Headers, and the names in them that are promised to stay."""

    name: str
    headers: tuple[Path, ...]
    names: str
    targets: tuple[str, ...]
    # The structures that may gain members at their end.
    growing: str

    @property
    def record(self) -> str:
        return f"{self.name}.abi"


INTERFACES = (
    Interface("ioctls", (ROOT / "uapi/drm/tinycv_accel.h",),
              r"(?i)drm_(ioctl_)?tinycv_\w+", BITS_64 + BITS_32,
              r"drm_tinycv_(op|sync|submit|query|bo_\w+|info|limits|counters"
              r"|letterbox|pool|border|orient|rotl|warp|blur|op\.params)"),
    Interface("hardware", (DRIVER / "tinycv_hw.h",),
              r"(?i)tinycv_(hw|reg)_\w+", BITS_64 + BITS_32, ""),
    Interface("library",
              tuple(sorted(ROOT.glob("lib/libtinycv/include/*.h"))),
              r"(?i)tinycv_\w+|TinyMat", BITS_64,
              r"tinycv_(\w+_opts|info|limits|counters)"),
)


def clang(interface: Interface, target: str, text: str, *flags: str) -> str:
    # Linux's types and ioctl macros are the same on all of the targets.
    includes = [f"-idirafter/usr/include/{folder}"
                for folder in (host_arch().triplet, "libdrm", "")]
    with tempfile.NamedTemporaryFile("w", suffix=".c") as source:
        source.write(text)
        source.flush()
        return output([
            "clang", f"--target={target}", "-ffreestanding", "-nostdlibinc",
            f"-I{ROOT}/uapi", f"-I{interface.headers[0].parent}", *includes,
            *(f"-include{header}" for header in interface.headers),
            *flags, "-o-", source.name])


def members(record: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Names and types, with those of anonymous unions and structures."""
    for node in record.get("inner", []):
        if node["kind"] == "RecordDecl" and "name" not in node:
            yield from members(node)
        elif node["kind"] == "FieldDecl" and "name" in node:
            yield node["name"], node["type"]["qualType"]


def structure(name: str, node: dict[str, Any]) -> Iterator[tuple[str, str]]:
    kind = f"struct {name}" if "name" in node else name
    yield f"{name} size", f"sizeof({kind})"
    for member, spelt in members(node):
        if not SPARE.fullmatch(member):
            yield (f"{name}.{member} offset",
                   f"__builtin_offsetof({kind}, {member})")
            # A member that is a structure has facts of its own.
            if not re.fullmatch(r"struct \w+", spelt):
                yield (f"{name}.{member} size",
                       f"sizeof((({kind} *)0)->{member})")


def declarations(interface: Interface) -> Iterator[tuple[str, str]]:
    nodes = json.loads(clang(interface, BITS_64[0], "", "-fsyntax-only",
                             "-Xclang", "-ast-dump=json"))["inner"]
    for node, following in zip(nodes, [*nodes[1:], {}]):
        # An anonymous structure goes by the typedef that follows it.
        name = node.get("name") or following.get("name", "")
        if not re.fullmatch(interface.names, name):
            continue
        if node["kind"] == "RecordDecl" and node.get("completeDefinition"):
            yield from structure(name, node)
        elif node["kind"] == "EnumDecl":
            yield from ((item["name"], item["name"]) for item in node["inner"]
                        if item["kind"] == "EnumConstantDecl")


def macros(interface: Interface) -> Iterator[tuple[str, str]]:
    defined = clang(interface, BITS_64[0], "", "-E", "-dM")
    for name in re.findall(r"^#define (\w+) \S", defined, re.MULTILINE):
        if re.fullmatch(interface.names, name) and not MOVING.fullmatch(name):
            mask = IOCTL_SIZE_BITS if name.startswith("DRM_IOCTL_") else 0
            yield name, f"({name}) & ~{mask}"


def measure(interface: Interface) -> dict[str, Facts]:
    """The facts on each of the interface's targets."""
    questions = dict([*declarations(interface), *macros(interface)])
    text = "".join(f"const long long fact{index} = {expression};\n"
                   for index, expression in enumerate(questions.values()))

    def answers(target: str) -> Facts:
        values = re.findall(r"^@fact\d+ = .*constant i64 (-?\d+)", clang(
            interface, target, text, "-S", "-emit-llvm"), re.MULTILINE)
        return dict(zip(questions, map(int, values), strict=True))

    return {target: answers(target) for target in interface.targets}


def save(interface: Interface, records: Path) -> None:
    facts = measure(interface)[BITS_64[0]]
    (records / interface.record).write_text("".join(
        f"{name} = {value}\n" for name, value in facts.items()))


def load(interface: Interface, records: Path) -> Facts:
    lines = (records / interface.record).read_text().splitlines()
    return {name: int(value)
            for name, value in (line.split(" = ") for line in lines)}


def is_removed(name: str) -> bool:
    return any(re.fullmatch(pattern, name) for pattern in REMOVED)


def renamed(name: str) -> str:
    """Today's name for one that the release has in tinycv_hw2.h."""
    return re.sub(r"(?i)^(tinycv_hw)2", r"\1", name.replace("_HW2_REG", "_REG"))


def breaks(interface: Interface, records: Path = RECORDS) -> list[str]:
    """How the headers differ from the record, or between targets."""
    measured = measure(interface)
    now = measured[BITS_64[0]]
    found = [f"{name} is {value} on {target}, {now[name]} on {BITS_64[0]}"
             for target, facts in measured.items()
             for name, value in facts.items() if value != now[name]]
    for name, was in load(interface, records).items():
        if records == RELEASE:
            if is_removed(name):
                continue
            name = renamed(name)
        may_grow = re.fullmatch(f"({interface.growing}) size", name)
        if name not in now:
            found.append(f"{name} is gone")
        elif now[name] < was or (now[name] > was and not may_grow):
            found.append(f"{name} was {was}, is {now[name]}")
    return found
