#!/bin/sh
# SPDX-License-Identifier: MIT
# Runs the examples in a guest, on each engine, and checks what they print.

tests=0

# check EXAMPLE ENGINE LINES: its output, sorted and without repeats, is LINES.
check() {
	tests=$((tests + 1))
	if got=$(TINYCV_ENGINE=$2 "$TINYCV_BUILD/examples/$1") &&
		[ "$(echo "$got" | sort -u)" = "$3" ]; then
		echo "ok $tests - $1 on $2"
	else
		echo "$got" | sed 's/^/# /'
		echo "not ok $tests - $1 on $2"
	fi
}

# vivid's bars: white, yellow, cyan, green, magenta, red, blue and black at 75%.
bars="3,3,3 3,3,0 0,3,3 0,3,0 3,0,3 3,0,0 0,0,3 0,0,0"

modprobe vivid
echo 1..9
for engine in accel cpu user; do
	check resize $engine "0 50 150 200 on $engine"
	check camera $engine "320x180+0+70 on $engine: $bars"
	check crops $engine "$(for n in 0 1 2 3; do
		echo "frame $n on $engine: $((10 + n)) $((51 + n)) $((121 + n))"
	done)"
done
