// SPDX-License-Identifier: MIT
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#include "rig.h"

#define FIRST_FREE_FD 3

/* Each operation takes at least a step, so a hold can last for 25 seconds. */
#define HOLD_STEP_MS 100
#define SOON_MS 200
#define INTERRUPT_MS 50
#define OFTEN_MS 2

struct pair rig;
u32 rig_engine;

static struct tcv_random noise;
static bool machine_is_reset;

int rig_setup(void **state)
{
	noise.seed = 1;
	if (!machine_is_reset)
		machine_reset();
	machine_is_reset = false;
	rig = pair_new(node_open(ACCEL_DRIVER));
	rig_engine = ACCEL;
	return 0;
}

int rig_setup_cpu(void **state)
{
	rig_setup(state);
	rig_engine = CPU;
	return 0;
}

void rig_close(void)
{
	unmap_all();
	closefrom(FIRST_FREE_FD);
}

int rig_teardown(void **state)
{
	interrupt_calls(false);
	rig_close();
	machine_reset();
	machine_is_reset = true;
	assert_driver_is_empty();
	return 0;
}

void fill_noise(const struct buffer *buffer)
{
	tcv_random_bytes(&noise, buffer->map, buffer->size);
}

struct buffer blank_new(int node, size_t size)
{
	struct buffer buffer = buffer_new(node, size);

	memset(buffer.map, BLANK, size);
	return buffer;
}

struct drm_tinycv_op sample_op(const struct tcv_sample *sample, u32 src,
			       u32 dst)
{
	struct drm_tinycv_op op = sample->op;

	for (u32 i = 0; i < tcv_src_planes(&op); i++)
		op.src.planes[i].handle = src;
	for (u32 i = 0; i < tcv_planes(&op.dst); i++)
		op.dst.planes[i].handle = dst;
	if (tcv_has_positions(&op))
		op.warp.positions.handle = src;
	if (sample->table_size)
		*tcv_table_address(&op) = (uintptr_t)sample->table;
	return op;
}

struct drm_tinycv_op rotation(u32 src, u32 dst, size_t size)
{
	u32 width = size / SIDE > TCV_MAX_SIZE ? PAGE : SIDE;
	struct drm_tinycv_op op = {
		.kind = DRM_TINYCV_OP_ROTL,
		.src = {
			.planes[0] = { .handle = src, .stride = width },
			.batch = 1,
			.width = width,
			.height = size / width,
			.channels = 1,
		},
		.rotl.bits = 1,
	};

	op.dst = op.src;
	op.dst.planes[0].handle = dst;
	return op;
}

void assert_rotated(const u8 *dst, const u8 *src, size_t size, u32 bits)
{
	for (size_t i = 0; i < size; i++) {
		u8 right = src[i] << bits % 8 | src[i] >> (8 - bits % 8);

		if (dst[i] != right)
			fail_msg("byte %zu is %#x, not %#x", i, dst[i], right);
	}
}

void assert_blank(const u8 *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++) {
		if (bytes[i] != BLANK)
			fail_msg("byte %zu was written", i);
	}
}

struct pair pair_new(int node)
{
	struct pair pair = { .node = node };

	pair.src = buffer_new(node, PAGE);
	pair.dst = blank_new(node, PAGE);
	pair.op = rotation(pair.src.handle, pair.dst.handle, PAGE);
	fill_noise(&pair.src);
	return pair;
}

void assert_pair_done(const struct pair *pair)
{
	assert_rotated(pair->dst.map, pair->src.map, pair->src.size, 1);
}

void assert_pair_runs(const struct pair *pair, u32 engine)
{
	fill_noise(&pair->src);
	assert_int_equal(run_op(pair->node, &pair->op, engine), 0);
	assert_pair_done(pair);
}

void assert_refused(int node, struct drm_tinycv_submit *args, int err,
		    u32 reason, const char *field)
{
	int result = try_submit(node, args);

	if (result != err || args->refusal.reason != reason ||
	    strcmp(args->refusal.field, field))
		fail_msg("wanted %d, reason %u, '%s'; got %d, reason %u, '%s'",
			 err, reason, field, result, args->refusal.reason,
			 args->refusal.field);
	assert_int_equal(args->fence_fd, -1);
	assert_int_equal(args->engine_used, 0);
}

int hold_device(int node)
{
	static struct drm_tinycv_op ops[TCV_MAX_OPS];
	struct drm_tinycv_submit args = submit_of(ops, TCV_MAX_OPS, ACCEL);
	struct buffer src = buffer_new(node, PAGE), dst = blank_new(node, PAGE);
	int fence;

	for (u32 i = 0; i < TCV_MAX_OPS; i++)
		ops[i] = rotation(src.handle, dst.handle, SIDE);

	control_set("slow", HOLD_STEP_MS);
	fence = submit(node, &args);
	wait_until(dst.map[0] != BLANK);
	return fence;
}

void hold_release(void)
{
	control_clear("slow");
}

static void set_alarm(void (*handler)(int), int flags, int first_ms,
		      int next_ms)
{
	struct sigaction action = { .sa_handler = handler, .sa_flags = flags };
	struct itimerval timer = {
		.it_value.tv_usec = first_ms * 1000,
		.it_interval.tv_usec = next_ms * 1000,
	};

	must(sigaction(SIGALRM, &action, NULL));
	must(setitimer(ITIMER_REAL, &timer, NULL));
}

static char *slow_path;

static void release(int number)
{
	int saved = errno;

	unlink(slow_path);
	errno = saved;
}

void hold_release_soon(void)
{
	if (!slow_path)
		slow_path = strdup(control_path("slow"));
	set_alarm(release, SA_RESTART, SOON_MS, 0);
}

static void ignore(int number)
{
}

void interrupt_calls(bool on)
{
	set_alarm(ignore, 0, on ? INTERRUPT_MS : 0, on ? INTERRUPT_MS : 0);
}

void interrupt_calls_often(void)
{
	set_alarm(ignore, 0, OFTEN_MS, OFTEN_MS);
}
