/* SPDX-License-Identifier: MIT */
/*
 * Only a driver can make a sync_file, so an eventfd stands in for the fence of a
 * job that none has. These record no message.
 */
#ifndef TCVL_STAND_IN_H
#define TCVL_STAND_IN_H

#include "../wait.h"

/* Returns a stand-in whose job has yet to end, or -errno. */
int tcvl_stand_in_new(void);

/* An error that it cannot carry becomes -EREMOTEIO. */
void tcvl_stand_in_signal(int fence, int result);

/* As tcvl_sync_file_status(). Gives -EINVAL for any other descriptor. */
int tcvl_stand_in_status(int fence, int *status);

/* Whether another process is to signal it, which may end before it does. */
bool tcvl_stand_in_is_foreign(int fence);

#endif /* TCVL_STAND_IN_H */
