#!/bin/sh
# SPDX-License-Identifier: MIT
# The saved letterboxes give their recorded bytes on the driver's cpu engine.

saved=$(cd "$(dirname "$0")/saved" && pwd)
tests=0
cd /tmp || exit 1
export TINYCV_ENGINE=cpu

# The frame of conftest.py.
LC_ALL=C awk 'BEGIN {
	for (i = 0; i < 64 * 48 * 3 / 2; i++)
		printf "%c", (int(i * i / 7) + i * 13) % 251
}' >frame

# check NAME COMMAND...: the command writes the bytes of that recipe.
check() {
	name=$1 tests=$((tests + 1))
	shift
	if "$@" <frame >got 2>said &&
		grep -qx "$(sha256sum <got | cut -c1-64)  $name" "$saved/outputs.digest" &&
		{ [ "$1" != tinycv ] || grep -q "engine cpu" said; }; then
		echo "ok $tests - $name through ${1##*/}"
	else
		sed 's/^/# /' said
		echo "not ok $tests - $name through ${1##*/}"
	fi
}

echo 1..6
for name in v1-letterbox.recipe v1-patches.recipe v1-steps.recipe; do
	check "$name" "$TINYCV_BUILD/examples/recipe" "$saved/$name" nv12 64x48
	check "$name" tinycv letterbox - - --in-format nv12 --in-size 64x48 \
		--recipe "$saved/$name"
done
