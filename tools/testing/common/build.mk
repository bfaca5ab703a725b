# SPDX-License-Identifier: MIT
# The generator of tasks lies where the KUnit suites reach it too.

common_srcs += $(wildcard lib/core/tests/*.c)
