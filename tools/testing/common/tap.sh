# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Sourced by scripts that print TAP.

tests=0

# check NAME COMMAND...
check() {
	name=$1 tests=$((tests + 1))
	shift
	if said=$("$@" 2>&1); then
		echo "ok $tests - $name"
	else
		echo "$said" | sed 's/^/# /'
		echo "not ok $tests - $name"
	fi
}
