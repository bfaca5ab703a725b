# SPDX-License-Identifier: MIT
"""Print tinycv.1, which is Documentation/command.rst as a man page.

The result is kept in the tree, so that installing needs no docutils:

    python3 tools/cli/manpage.py >tools/cli/tinycv.1
"""

from pathlib import Path

from docutils.core import publish_parts  # type: ignore[import]

SOURCE = Path(__file__).resolve().parents[2] / "Documentation/command.rst"
NOTICE = r""".\" SPDX-License-Identifier: MIT
.\" Made by manpage.py from Documentation/command.rst: edit that.
"""
TITLE = """
======
tinycv
======

--------------------------------------------------
resize, letterbox, warp and pool images or tensors
--------------------------------------------------

:Manual section: 1
:Manual group: User Commands

"""

if __name__ == "__main__":
    text = SOURCE.read_text()
    parts = publish_parts(TITLE + text[text.index("Synopsis\n"):],
                          writer_name="manpage",
                          settings_overrides={"halt_level": 2})
    print(NOTICE + parts["whole"], end="")
