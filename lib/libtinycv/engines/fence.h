/* SPDX-License-Identifier: MIT */
/* Fences: sync_files and socket fences, behind one interface. */
#ifndef TCVL_FENCE_H
#define TCVL_FENCE_H

#include "../node.h"

/*
 * Waits for a fence, and stores its job's result. Fails only if the result
 * could not be determined.
 */
int tcvl_fence_result(int fence, int timeout_ms, int *result);

/* Records the message for a job's @result, and returns @result. */
int tcvl_fence_explain(int result);

/* Duplicates @fence into @copy, or stores -1 if it has already succeeded. */
int tcvl_fence_copy(int fence, int *copy);

/* The driver can wait for a sync_file, but not for a socket fence. */
bool tcvl_is_sync_file(int fence);

/* Returns a fence whose job has succeeded, or -errno. */
int tcvl_fence_signalled(const struct tcvl_node *node);

#endif /* TCVL_FENCE_H */
