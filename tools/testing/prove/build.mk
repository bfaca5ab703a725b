# SPDX-License-Identifier: MIT
# Only make lint compiles these. Each proof is an entry point that CBMC calls.

cflags-tools/testing/prove := -Wno-missing-prototypes
