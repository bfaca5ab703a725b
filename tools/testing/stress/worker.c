// SPDX-License-Identifier: MIT
#include <linux/dma-buf.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xf86drm.h>

#include "exporter.h"
#include "importer.h"
#include "inject.h"
#include "rewriter.h"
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

/*
 * A buffer, and those whom it is shared with.
 * @dmabuf: Its dma-buf, or -1.
 * @imported: That came from elsewhere.
 * @importer: The mock device that has it mapped, or -1.
 */
struct memory {
	u32 handle;
	u8 *map;
	int dmabuf;
	bool imported;
	int importer;
};

/*
 * A random operation from @src to @dst, then perhaps a copy of @dst. A remap may
 * read its positions from @twin, which then holds the same bytes as @src, unless
 * @rewriter keeps changing them.
 */
struct slot {
	struct memory src, twin, dst, copy;
	u32 syncobjs[LINKS];
	u64 point;
	struct tcv_sample sample;
	struct drm_tinycv_op ops[2];
	enum link link;
	struct job first, second;
	struct rewriter rewriter;
	u8 source[BYTES];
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

/* Finds a dma-buf to import, if any. Returns whether it is another driver's. */
static bool choose_exporter(struct memory *buffer)
{
	struct buffer made = {};
	int other;

	switch (tcv_random_in(&dice, 0, 9)) {
	case 0:
		buffer->dmabuf =
			file_exists(HEAP) ? heap_dmabuf(BYTES, O_RDWR) : -1;
		break;
	case 1:
		/* Its own bounce buffer would overwrite results. */
		buffer->dmabuf = bounces ? -1 : udmabuf_dmabuf(BYTES);
		break;
	case 2:
		other = node_open(CPU_DRIVER);
		assert_int_equal(try_create(other, BYTES, &made.handle), 0);
		buffer->dmabuf = buffer_export(other, &made, DRM_RDWR);
		close(other);
		return false;
	}
	return buffer->dmabuf >= 0;
}

/* Hands one of the driver's buffers to the mock device, for its @role. */
static void buffer_share(struct memory *buffer, u32 role)
{
	if (buffer->dmabuf < 0 &&
	    drmPrimeHandleToFD(node, buffer->handle, DRM_RDWR, &buffer->dmabuf))
		judge(-errno, false);
	else
		buffer->importer = importer_new(buffer->dmabuf, role);
}

static void buffer_open(struct memory *buffer, u32 role)
{
	bool armed, foreign;
	int dmabuf, err;
	u64 offset = 0;

	*buffer = (struct memory){ .dmabuf = -1, .importer = -1 };
	foreign = choose_exporter(buffer);
	dmabuf = buffer->dmabuf;
	buffer->imported = dmabuf >= 0;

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
	if (!start_over && !foreign && tcv_random_chance(&dice, 3))
		buffer_share(buffer, role);
}

/* Begins or ends the CPU's access, as a shared buffer needs. */
static bool buffer_sync(const struct memory *buffer, u64 phase)
{
	struct dma_buf_sync args = { phase | DMA_BUF_SYNC_RW };

	return buffer->dmabuf < 0 ||
	       !judge(try_ioctl(buffer->dmabuf, DMA_BUF_IOCTL_SYNC, &args),
		      false);
}

/* Makes the driver unmap an import, now or when it has freed its last job. */
static void buffer_renew(struct memory *buffer)
{
	if (drmCloseBufferHandle(node, buffer->handle))
		judge(-errno, false);
	else
		judge(try_import(node, buffer->dmabuf, &buffer->handle), false);
	tally->renewed++;
}

static void buffer_write(struct memory *buffer, const u8 *bytes)
{
	if (!buffer_sync(buffer, DMA_BUF_SYNC_START))
		return;
	memcpy(buffer->map, bytes, BYTES);
	if (buffer->imported && !dma_is_coherent() &&
	    tcv_random_chance(&dice, 8))
		buffer_renew(buffer);
	buffer_sync(buffer, DMA_BUF_SYNC_END);
}

/* Whether the CPU, and the device that reads it, find these bytes in it. */
static bool buffer_holds(const struct memory *buffer, const u8 *bytes,
			 size_t size)
{
	u8 seen[BYTES];
	bool same;

	if (buffer->importer >= 0) {
		importer_read(buffer->importer, seen, size);
		if (memcmp(seen, bytes, size))
			return false;
	}

	/* Only a buffer in quarantine refuses, and it may hold anything. */
	if (!buffer_sync(buffer, DMA_BUF_SYNC_START))
		return true;
	same = !memcmp(buffer->map, bytes, size);
	buffer_sync(buffer, DMA_BUF_SYNC_END);
	return same;
}

static void slot_open(struct slot *slot)
{
	*slot = (struct slot){};
	buffer_open(&slot->src, MOCK_WRITES);
	buffer_open(&slot->twin, MOCK_WRITES);
	buffer_open(&slot->dst, MOCK_READS);
	buffer_open(&slot->copy, MOCK_READS);
	for (u32 i = BINARY; i <= TIMELINE; i++) {
		if (drmSyncobjCreate(node, 0, &slot->syncobjs[i]))
			judge(-errno, false);
	}
}

static void slot_close(struct slot *slot)
{
	const struct memory *all[] = { &slot->src, &slot->twin, &slot->dst,
				       &slot->copy };

	for (size_t i = 0; i < ARRAY_SIZE(all); i++) {
		if (all[i]->map)
			munmap(all[i]->map, BYTES);
	}
}

static void write_source(struct memory *buffer, const u8 *bytes)
{
	if (buffer->importer < 0)
		buffer_write(buffer, bytes);
	else
		importer_write(buffer->importer, bytes, BYTES);
}

static void use_twin(struct slot *slot)
{
	struct tcv_region region = tcv_positions_region(&slot->sample.op);

	write_source(&slot->twin, slot->source);
	slot->ops[0].warp.positions.handle = slot->twin.handle;
	if (slot->twin.dmabuf < 0 && tcv_random_chance(&dice, 2))
		rewriter_start(&slot->rewriter, slot->twin.map + region.offset,
			       tcv_region_extent(&region), &dice);
}

static void slot_prepare(struct slot *slot)
{
	struct tcv_sample *sample = &slot->sample;

	run_sample(sample, &dice, ELEMENTS);
	tcv_sample_fill(sample, &dice, slot->source);
	tcv_random_bytes(&dice, slot->want, sample->dst_size);
	write_source(&slot->src, slot->source);
	buffer_write(&slot->dst, slot->want);

	slot->ops[0] = sample_op(sample, slot->src.handle, slot->dst.handle);
	if (tcv_has_positions(&sample->op) && !tcv_random_chance(&dice, 4))
		use_twin(slot);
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
	if (err && err != -EFAULT &&
	    !buffer_holds(&slot->dst, slot->want, BYTES))
		fail_msg("error %d, yet written: " TCV_OP_FORMAT, err,
			 TCV_OP_ARGS(&slot->ops[0]));
	if (err)
		return;

	if (slot->link != SAME_JOB && tcv_random_chance(&dice, 2))
		job_submit(&slot->second, &second);
	reference_run(&slot->sample, slot->source, slot->want);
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

static void compare(const struct slot *slot, const struct memory *buffer,
		    size_t size)
{
	tally->on_imports += buffer->imported || slot->src.imported;
	tally->on_exports += buffer->importer >= 0 || slot->src.importer >= 0;
	if (!buffer_holds(buffer, slot->want, size))
		fail_msg("wrong bytes from engine %u, link %u: " TCV_OP_FORMAT,
			 slot->first.engine, slot->link,
			 TCV_OP_ARGS(&slot->ops[0]));
}

static int accept_span(void *context, u64 offset, u64 bytes)
{
	struct slot *slot = context;

	memcpy(slot->want + offset, slot->dst.map + offset, bytes);
	return 0;
}

/*
 * With changing positions any pixels are right, so only the bytes between them are
 * known. Returns false if the destination cannot be read.
 */
static bool accept_pixels(struct slot *slot)
{
	const struct drm_tinycv_op *op = &slot->sample.op;

	tally->rewritten++;
	if (!buffer_sync(&slot->dst, DMA_BUF_SYNC_START))
		return false;
	for (u32 i = 0; i < tcv_planes(&op->dst); i++)
		tcv_walk_written_spans(op, i, accept_span, slot);
	buffer_sync(&slot->dst, DMA_BUF_SYNC_END);
	return true;
}

static void slot_collect(struct slot *slot)
{
	bool first = job_collect(&slot->first);
	bool second = job_collect(&slot->second);

	if (second && slot->link == BINARY)
		assert_true(first);
	if (rewriter_stop(&slot->rewriter) && first && !accept_pixels(slot))
		return;
	if (first)
		compare(slot, &slot->dst, BYTES);
	if (first && (second || slot->link == SAME_JOB))
		compare(slot, &slot->copy, slot->sample.dst_size);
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
		if (!start_over)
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
