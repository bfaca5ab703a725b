/* SPDX-License-Identifier: MIT */
/* Files in a folder that tell the device to misbehave, for tests. */
#ifndef DEVICE_CONTROL_H
#define DEVICE_CONTROL_H

#include "base.h"

/* @folder is a descriptor, or -1 for a device that always behaves. */

/* Whether the file was there. It is removed, so it acts once. */
bool control_take(int folder, const char *name);
bool control_exists(int folder, const char *name);
/* The number in the file, or @otherwise. */
u32 control_number(int folder, const char *name, u32 otherwise);

#endif /* DEVICE_CONTROL_H */
