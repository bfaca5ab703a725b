/* SPDX-License-Identifier: MIT */
#ifndef DEVICE_COMMAND_H
#define DEVICE_COMMAND_H

#include "firmware.h"

/*
 * Checks a command, fetches its sources into local memory, computes, and
 * stores exactly the bytes that the operation writes.
 */
enum tinycv_hw_status command_run(struct firmware *fw,
				  const struct tinycv_hw_command *command);

#endif /* DEVICE_COMMAND_H */
