# SPDX-License-Identifier: MIT
"""The examples in the manual and the README."""

import re
import textwrap

from tools.build.host import ROOT


def blocks(text: str, language: str, kind: str = "") -> list[str]:
    """The code blocks of reStructuredText whose :class: is kind."""
    return [textwrap.dedent(code) for given, code in re.findall(
        rf"code-block:: {language}\n(?:   :class: (\w+)\n)?((?:\n|   .*\n)+)",
        text) if given == kind]


def literals(text: str) -> list[str]:
    """The blocks of reStructuredText that follow a plain ::."""
    return [textwrap.dedent(block)
            for block in re.findall(r"::\n\n((?:    .*\n)+)", text)]


def examples(page: str, language: str, kind: str = "") -> list[str]:
    text = (ROOT / page).read_text()
    if page.endswith(".md"):
        return re.findall(rf"(?s)```{language}\n(.*?)```", text)
    return blocks(text, language, kind)
