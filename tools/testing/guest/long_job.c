// SPDX-License-Identifier: MIT
#include "long_job.h"

#define BYTES (2 * MIB)
#define MOST_ROTATIONS (TCV_MAX_OPS - 2)

struct long_job job;

static void long_job_create(void)
{
	param_set("simd", false);
	job.first = pair_new(rig.node);
	job.last = pair_new(rig.node);
	memset(job.first.src.map, 0, PAGE);
	memset(job.last.src.map, 0, PAGE);
	job.ends[0] = buffer_new(rig.node, BYTES);
	job.ends[1] = buffer_new(rig.node, BYTES);
	job.noise = buffer_new(rig.node, BYTES);
	fill_noise(&job.noise);
}

/* @rotations is even, so that the result is where the noise was. */
static void long_job_prepare(u32 rotations)
{
	memset(job.first.dst.map, BLANK, PAGE);
	memset(job.last.dst.map, BLANK, PAGE);
	memcpy(job.ends[0].map, job.noise.map, BYTES);

	job.ops[0] = job.first.op;
	for (u32 i = 0; i < rotations; i++)
		job.ops[1 + i] = rotation(job.ends[i % 2].handle,
					  job.ends[!(i % 2)].handle, BYTES);
	job.ops[1 + rotations] = job.last.op;
	job.args = submit_of(job.ops, rotations + 2, CPU);
	job.args.flags = 0;
}

void long_job_longest(void)
{
	long_job_create();
	long_job_prepare(MOST_ROTATIONS);
}

void long_job_catch(bool (*attempt)(void))
{
	long_job_create();
	/* Never a multiple of 8, which would leave the bytes as they were. */
	for (u32 count = 2; count <= MOST_ROTATIONS; count = 2 * count + 2) {
		long_job_prepare(count);
		if (attempt())
			return;
	}
	fail_msg("%s", "no signal was taken while the job was half done");
}

bool long_job_has_begun(void)
{
	return job.first.dst.map[0] != BLANK;
}

bool long_job_is_half_done(void)
{
	return long_job_has_begun() && job.last.dst.map[0] == BLANK;
}

void assert_long_job_done(void)
{
	assert_pair_done(&job.last);
	assert_rotated(job.ends[0].map, job.noise.map, BYTES,
		       job.args.ops.count - 2);
}
