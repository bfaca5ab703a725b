#!/bin/sh
# SPDX-License-Identifier: MIT
# Runs the host test of that name, or the digest, under $EMULATOR.

if [ "$1" = digest ]; then
	program=digest
	set -- tools/testing/release/1.1.0/outputs.digest user
else
	program=host/$1
	set --
fi
export TINYCV_TEST_ROUNDS=0.2 TINYCV_TEST_EMULATED=1
# shellcheck disable=SC2086
exec $EMULATOR "$TINYCV_BUILD/tests/$program" "$@"
