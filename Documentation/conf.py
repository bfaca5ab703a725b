# SPDX-License-Identifier: MIT
"""Sphinx's settings. Use make docs, which provides Linux's kernel-doc."""

import os
import sys
from pathlib import Path

linux = Path(os.environ["TINYCV_LINUX"])
sys.path.insert(0, str(linux / "Documentation/sphinx"))

project = "tinycv"
html_title = "tinycv"
html_show_copyright = False
html_theme_options = {"page_width": "1100px"}
extensions = ["kerneldoc", "sphinx.ext.autodoc"]
primary_domain = "c"
highlight_language = "none"
c_id_attributes = ["__iomem", "__user"]

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "lib/python"))
autodoc_mock_imports = ["tinycv._native"]
autodoc_member_order = "bysource"
autodoc_typehints = "none"

kerneldoc_bin = str(linux / "scripts/kernel-doc")
kerneldoc_srctree = str(Path(__file__).resolve().parents[1])
