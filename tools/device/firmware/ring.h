/* SPDX-License-Identifier: MIT */
/* The rings of commands and completions. */
#ifndef DEVICE_RING_H
#define DEVICE_RING_H

#include "firmware.h"

/* Runs the next one. Gives up early if a reset is wanted. */
void firmware_run_command(struct firmware *fw);

#endif /* DEVICE_RING_H */
