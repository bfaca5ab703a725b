#!/bin/sh
# SPDX-License-Identifier: MIT
# Usage: recipes.sh RECIPE...
# Each recipe gives the user engine's bytes on the accelerator, from an NV12 frame.
# Those in recipes/ are what tinycv.Recipe.from_model() gives for each class.

folder=$(mktemp -d) || exit 1
tests=0

LC_ALL=C awk 'BEGIN {
	for (i = 0; i < 320 * 240 * 3 / 2; i++)
		printf "%c", (int(i * i / 7) + i * 13) % 251
}' >"$folder/frame"

busy() {
	tinycv info | sed -n 's/.*busy cycles: //p'
}

# run RECIPE ENGINE
run() {
	tinycv letterbox - - --in-format nv12 --in-size 320x240 --recipe "$1" \
		--engine "$2" <"$folder/frame" >"$folder/$2" 2>"$folder/said" &&
		grep -q "engine $2" "$folder/said"
}

echo "1..$#"
for recipe; do
	tests=$((tests + 1)) before=$(busy)
	if run "$recipe" user && run "$recipe" accel && [ -s "$folder/user" ] &&
		cmp "$folder/user" "$folder/accel" >"$folder/said"; then
		echo "# $(($(busy) - before)) cycles"
		echo "ok $tests - ${recipe##*/}"
	else
		sed 's/^/# /' "$folder/said"
		echo "not ok $tests - ${recipe##*/}"
	fi
done
