// SPDX-License-Identifier: MIT
#include <sys/mman.h>
#include <unistd.h>
#include <xf86drm.h>

#include "exporter.h"
#include "inject.h"
#include "rig.h"
#include "run.h"
#include "worker.h"

/* Small jobs, because it is their number that finds races. */
#define ELEMENTS 64
#define BYTES ALIGN(TCV_SAMPLE_BYTES(ELEMENTS), PAGE)
#define SLOTS 3
#define LONGEST_SESSION 1000
#define MOST_CHANCES 24

/* How the second job of a slot is ordered after the first. */
enum link {
	IMPLICIT,
	BINARY,
	TIMELINE,
	SAME_JOB,
	LINKS
};

/* One that has no fence has ended already, with @status. */
struct job {
	bool queued;
	int fence;
	int status;
	u32 engine;
};

/* A random operation from @src to @dst, then perhaps a copy of @dst. */
struct slot {
	struct buffer src, dst, copy;
	u32 syncobjs[LINKS];
	u64 point;
	struct tcv_sample sample;
	struct drm_tinycv_op ops[2];
	enum link link;
	struct job first, second;
	u8 want[BYTES];
};

static struct tcv_random dice;
static struct tally *tally;
static struct slot slots[SLOTS];
static bool bounces;
static int node, injector;
/* The node is gone or retired, or what was queued on it is not known. */
static bool start_over;

static void maybe_arm(bool *armed)
{
	*armed = run_injects && tcv_random_chance(&dice, 16);
	if (*armed)
		inject_arm(injector, tcv_random_size(&dice, MOST_CHANCES));
}

/* Returns @err, having checked that there is a reason for it. */
static int judge(int err, bool armed)
{
	bool injected = armed && inject_disarm(injector);

	tally->injected += injected;
	if (err == -ENODEV || err == -ENOTRECOVERABLE || err == -EFAULT)
		start_over = true;
	if (!err || err == -ENODEV || err == -ENOTRECOVERABLE ||
	    (err == -ENXIO && bounces) || injected)
		return err;

	fail_msg("a call failed for no reason: %s", strerror(-err));
	return err;
}

/* Returns a dma-buf, or -1 for a buffer of the node's own. */
static int choose_exporter(void)
{
	struct buffer buffer = {};
	int other, dmabuf;

	switch (tcv_random_in(&dice, 0, 15)) {
	case 0:
		return heap_dmabuf(BYTES, O_RDWR);
	case 1:
		/* Its own bounce buffer would overwrite results. */
		return bounces ? -1 : udmabuf_dmabuf(BYTES);
	case 2:
		other = node_open(CPU_DRIVER);
		assert_int_equal(try_create(other, BYTES, &buffer.handle), 0);
		dmabuf = buffer_export(other, &buffer, DRM_RDWR);
		close(other);
		return dmabuf;
	default:
		return -1;
	}
}

static void buffer_open(struct buffer *buffer)
{
	int dmabuf = choose_exporter(), err;
	u64 offset = 0;
	bool armed;

	do {
		maybe_arm(&armed);
		err = dmabuf < 0 ? try_create(node, BYTES, &buffer->handle) :
				   try_import(node, dmabuf, &buffer->handle);
	} while (judge(err, armed) && !start_over);

	if (!err && dmabuf < 0)
		judge(try_mmap_offset(node, buffer->handle, &offset), false);
	if (start_over)
		return;

	buffer->map = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_SHARED,
			   dmabuf < 0 ? node : dmabuf, offset);
	if (buffer->map == MAP_FAILED) {
		buffer->map = NULL;
		judge(-errno, false);
	}
}

static void slot_open(struct slot *slot)
{
	*slot = (struct slot){};
	buffer_open(&slot->src);
	buffer_open(&slot->dst);
	buffer_open(&slot->copy);
	for (u32 i = BINARY; i <= TIMELINE; i++) {
		if (drmSyncobjCreate(node, 0, &slot->syncobjs[i]))
			judge(-errno, false);
	}
}

static void slot_close(struct slot *slot)
{
	const struct buffer *all[] = { &slot->src, &slot->dst, &slot->copy };

	for (size_t i = 0; i < ARRAY_SIZE(all); i++) {
		if (all[i]->map)
			munmap(all[i]->map, BYTES);
	}
}

static void slot_prepare(struct slot *slot)
{
	struct tcv_sample *sample = &slot->sample;

	run_sample(sample, &dice, ELEMENTS);
	tcv_sample_fill(sample, &dice, slot->src.map);
	tcv_random_bytes(&dice, slot->dst.map, sample->dst_size);
	memcpy(slot->want, slot->dst.map, BYTES);

	slot->ops[0] = sample_op(sample, slot->src.handle, slot->dst.handle);
	slot->ops[1] = rotation(slot->dst.handle, slot->copy.handle,
				ALIGN(sample->dst_size, SIDE));
	slot->ops[1].rotl.bits = 0;
	slot->link = tcv_random_in(&dice, 0, LINKS - 1);
}

/* The accelerator declines some jobs. */
static bool is_left_to_auto(struct drm_tinycv_submit *args, int err)
{
	if (err != -EOPNOTSUPP || args->engine != ACCEL)
		return false;
	args->engine = AUTO;
	return true;
}

static int job_submit(struct job *job, struct drm_tinycv_submit *args)
{
	static const u32 flags[] = {
		DRM_TINYCV_SUBMIT_FENCE,
		DRM_TINYCV_SUBMIT_FENCE_IF_NEEDED,
		DRM_TINYCV_SUBMIT_FENCE_IF_NEEDED,
		DRM_TINYCV_SUBMIT_WAIT,
	};
	bool armed, signalled;
	int err, status = 0;

	args->engine = tcv_random_in(&dice, AUTO, CPU);
	args->flags = tcv_random_of(&dice, flags);

	/* Never both: a signal whose frame cannot be written is fatal. */
	maybe_arm(&armed);
	signalled = !armed && tcv_random_chance(&dice, 4);
	if (signalled)
		interrupt_calls_often();
	do {
		err = try_submit(node, args);
	} while (err == -EINTR || is_left_to_auto(args, err));
	if (signalled)
		interrupt_calls(false);

	/* It lacked memory to go on after a stop, and may be partly done. */
	if (armed && args->engine_used && err == -ENOMEM)
		err = -EFAULT;
	if (args->engine_used && err != -EFAULT) {
		status = err;
		err = 0;
	}
	err = judge(err, armed);
	tally->refused += !!err;
	*job = (struct job){ !err, args->fence_fd, status, args->engine_used };
	return err;
}

static void slot_submit(struct slot *slot)
{
	struct drm_tinycv_sync sync = { .handle = slot->syncobjs[slot->link] };
	struct drm_tinycv_submit first = submit_of(slot->ops, 1, AUTO);
	struct drm_tinycv_submit second = submit_of(slot->ops + 1, 1, AUTO);
	int err;

	if (slot->link == TIMELINE)
		sync.point = ++slot->point;
	if (slot->link == SAME_JOB)
		first.ops.count++;
	if (sync.handle) {
		first.signals = array_of(&sync);
		second.waits = array_of(&sync);
	}

	/* -EFAULT can come after the job was taken, from the copy back. */
	err = job_submit(&slot->first, &first);
	if (err && err != -EFAULT && memcmp(slot->dst.map, slot->want, BYTES))
		fail_msg("error %d, yet written: " TCV_OP_FORMAT, err,
			 TCV_OP_ARGS(&slot->ops[0]));
	if (err)
		return;

	if (slot->link != SAME_JOB && tcv_random_chance(&dice, 2))
		job_submit(&slot->second, &second);
	reference_run(&slot->sample, slot->src.map, slot->want);
}

/* Returns whether the job was reported good. */
static bool job_collect(struct job *job)
{
	int status;

	if (!job->queued)
		return false;
	job->queued = false;
	status = job->fence < 0 ? job->status : fence_finish(job->fence);

	tally->jobs++;
	if (!status) {
		tally->good[job->engine]++;
		return true;
	}
	tally->failed++;
	if (status != -ETIMEDOUT && status != -EIO && status != -ECANCELED)
		judge(status, false);
	return false;
}

static void compare(const struct slot *slot, const u8 *bytes, size_t size)
{
	if (memcmp(bytes, slot->want, size))
		fail_msg("wrong bytes from engine %u, link %u: " TCV_OP_FORMAT,
			 slot->first.engine, slot->link,
			 TCV_OP_ARGS(&slot->ops[0]));
}

static void slot_collect(struct slot *slot)
{
	bool first = job_collect(&slot->first);
	bool second = job_collect(&slot->second);

	if (second && slot->link == BINARY)
		assert_true(first);
	if (first)
		compare(slot, slot->dst.map, BYTES);
	if (first && (second || slot->link == SAME_JOB))
		compare(slot, slot->copy.map, slot->sample.dst_size);
}

static void run_session(void)
{
	u32 rounds = tcv_random_in(&dice, 1, LONGEST_SESSION);

	node = try_open(ACCEL_DRIVER);
	if (node < 0)
		node = node_open(CPU_DRIVER);

	start_over = false;
	for (u32 i = 0; i < SLOTS; i++)
		slot_open(&slots[i]);

	for (u32 i = 0; i < rounds && !tally->stop; i++) {
		slot_collect(&slots[i % SLOTS]);
		if (start_over)
			break;
		slot_prepare(&slots[i % SLOTS]);
		slot_submit(&slots[i % SLOTS]);
	}

	/* With jobs still in flight, half of the time. */
	if (tcv_random_chance(&dice, 2))
		close(node);
	for (u32 i = 0; i < SLOTS; i++) {
		slot_collect(&slots[i]);
		slot_close(&slots[i]);
	}
	closefrom(injector + 1);
}

static void work(void *unused)
{
	closefrom(STDERR_FILENO + 1);
	injector = run_injects ? inject_open() : STDERR_FILENO;
	bounces = bounce_is_forced();
	while (!tally->stop)
		run_session();
}

pid_t worker_start(struct tally *shared, u64 seed)
{
	tally = shared;
	dice.seed = seed;
	return child_start(work, NULL);
}
