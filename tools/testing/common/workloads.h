/* SPDX-License-Identifier: MIT */
/* Jobs as users have them, and at the edges of size, for the core in logic. */
#ifndef WORKLOADS_H
#define WORKLOADS_H

#include "tests/sample.h"

/**
 * struct workload - An operation with only shapes
 * @name: What it is.
 * @op: Its kind, images and parameters.
 * @cycles: The most that the default core may take, or 0 if nothing is promised.
 * @latency: That of the memory for which it is promised, or 0 for the usual.
 * @large: It takes long to simulate, so only long runs have it.
 */
struct workload {
	const char *name;
	struct drm_tinycv_op op;
	u32 cycles;
	u32 latency;
	bool large;
};

extern const struct workload workloads[];
extern const size_t num_workloads;

/* With odd offsets and strides, or with none if there is no @random. */
void workload_sample(const struct workload *workload, struct tcv_sample *sample,
		     struct tcv_random *random);

#endif /* WORKLOADS_H */
