/* SPDX-License-Identifier: MIT */
/* Fences: the descriptors that stand for the end of a job. */
#ifndef TCVL_FENCE_H
#define TCVL_FENCE_H

#include "../node.h"

/*
 * Waits for a fence, and stores its job's result. Fails only if that could not
 * be found out.
 */
int tcvl_fence_result(int fence, int timeout_ms, int *result);

/* Records what the result of a job means, and returns it. */
int tcvl_fence_explain(int result);

/* Stores a descriptor of its own in @copy, or -1 if there is no need to wait. */
int tcvl_fence_copy(int fence, int *copy);

/* If not, it is a stand-in, which the driver cannot wait for. */
bool tcvl_is_sync_file(int fence);

/* Returns a fence whose job has succeeded, or -errno. */
int tcvl_fence_signalled(const struct tcvl_node *node);

#endif /* TCVL_FENCE_H */
