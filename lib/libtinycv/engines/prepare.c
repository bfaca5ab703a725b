// SPDX-License-Identifier: MIT
#include "background.h"
#include "driver.h"
#include "prepare.h"
#include "staging.h"
#include "user.h"

static bool is_staged(const struct tcvl_job *job)
{
	enum tinycv_engine engine = job->ctx->engine;

	return (engine == TINYCV_ENGINE_ACCEL || engine == TINYCV_ENGINE_CPU) &&
	       tcvl_job_has_pointers(job);
}

int tcvl_job_prepare(struct tcvl_job *job)
{
	bool has_node = job->ctx->node.fd >= 0;
	int err;

	if (job->prepared)
		return 0;

	job->prepared = true;
	err = tcvl_user_prepare(job);
	if (!err && has_node)
		err = tcvl_driver_prepare(job);
	if (!err && has_node && is_staged(job))
		err = tcvl_staged_prepare(job);
	if (err)
		tcvl_job_unprepare(job);
	return err;
}

void tcvl_job_unprepare(struct tcvl_job *job)
{
	if (!job->prepared)
		return;

	tcvl_background_unprepare(job);
	tcvl_staged_unprepare(job);
	tcvl_driver_unprepare(job);
	tcvl_user_unprepare(job);
	job->kept = (struct tcvl_kept){};
	job->prepared = false;
}
