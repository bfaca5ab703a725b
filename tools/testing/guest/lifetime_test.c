// SPDX-License-Identifier: MIT
/* What outlives what: files, jobs, buffers, fences, the device, the module. */
#include <linux/dma-buf.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "exporter.h"
#include "rig.h"

#define EXITING_THREADS 8

static int try_unload(void)
{
	return syscall(SYS_delete_module, "tinycv", O_NONBLOCK) ? -errno : 0;
}

static void jobs_run_after_their_file_is_closed(void **state)
{
	int dmabuf = buffer_export(rig.node, &rig.dst, DRM_RDWR);
	u8 before[PAGE];
	int fence;

	memcpy(before, rig.src.map, PAGE);
	hold_device(rig.node);
	fence = submit_op(rig.node, &rig.op, ACCEL);
	unmap_all();
	close(rig.node);

	assert_int_equal(fence_status(fence), FENCE_PENDING);
	hold_release();
	assert_int_equal(fence_wait(fence), 0);
	assert_rotated(map_shared(dmabuf, PAGE, PROT_READ, 0), before, PAGE, 1);
}

static void a_job_keeps_buffers_whose_handles_are_closed(void **state)
{
	struct drm_tinycv_op op = rig.op;
	static const u8 zeros[PAGE];
	int fence;

	hold_device(rig.node);
	assert_int_equal(try_create(rig.node, PAGE, &op.src.planes[0].handle),
			 0);
	fence = submit_op(rig.node, &op, ACCEL);
	buffer_close(rig.node,
		     &(struct buffer){ .handle = op.src.planes[0].handle });
	/* These would take the pages, had they been freed. */
	blank_new(rig.node, 16 * PAGE);
	hold_release();

	assert_int_equal(fence_wait(fence), 0);
	assert_memory_equal(rig.dst.map, zeros, PAGE);
}

/* The parent watches the two jobs through the buffers that they write. */
struct victim {
	int dmabufs[2];
	int ready[2];
	bool close_stdin;
};

static void queue_two_and_sleep(void *argument)
{
	const struct victim *victim = argument;
	struct pair pair = pair_new(node_open(ACCEL_DRIVER));
	struct drm_tinycv_sync sync = { .handle = syncobj_new(pair.node, -1) };
	u32 first = buffer_import(pair.node, victim->dmabufs[0]).handle;
	u32 second = buffer_import(pair.node, victim->dmabufs[1]).handle;
	struct drm_tinycv_op op = rotation(pair.src.handle, first, PAGE);
	struct drm_tinycv_submit args = submit_of(&op, 1, ACCEL);

	if (victim->close_stdin)
		close(STDIN_FILENO);
	args.signals = array_of(&sync);
	assert_int_equal(submit(pair.node, &args) == STDIN_FILENO,
			 victim->close_stdin);
	assert_int_equal(fence_status(args.fence_fd), FENCE_PENDING);

	op = rotation(first, second, PAGE);
	args.waits = array_of(&sync);
	submit(pair.node, &args);
	must(write(victim->ready[1], "", 1));
	pause();
}

/* The teardown checks that the victim's buffers are freed. */
static void assert_kill_cancels(bool close_stdin)
{
	struct buffer second = blank_new(rig.node, PAGE);
	struct victim victim = {
		.dmabufs = { buffer_export(rig.node, &rig.dst, DRM_RDWR),
			     buffer_export(rig.node, &second, DRM_RDWR) },
		.close_stdin = close_stdin,
	};
	int hold = hold_device(rig.node), fences[2];
	pid_t child;
	char byte;

	must(pipe(victim.ready));
	child = child_start(queue_two_and_sleep, &victim);
	close(victim.ready[1]);
	assert_int_equal(read(victim.ready[0], &byte, 1), 1);
	for (u32 i = 0; i < 2; i++)
		fences[i] = dmabuf_fence(victim.dmabufs[i], DMA_BUF_SYNC_READ);
	child_kill(child);

	hold_release();
	assert_int_equal(fence_wait(hold), 0);
	assert_int_equal(fence_wait(fences[0]), -ECANCELED);
	assert_int_equal(fence_wait(fences[1]), -ECANCELED);
	assert_blank(rig.dst.map, PAGE);
	assert_blank(second.map, PAGE);
}

static void sigkill_cancels_chained_jobs(void **state)
{
	assert_kill_cancels(false);
}

static void descriptor_zero_is_a_fence_like_any_other(void **state)
{
	assert_kill_cancels(true);
}

static void queue_in_the_rigs_file_and_sleep(void *ready)
{
	submit_op(rig.node, &rig.op, ACCEL);
	must(write(*(int *)ready, "", 1));
	pause();
}

static void sigkill_cancels_only_its_own_jobs_in_a_shared_file(void **state)
{
	int dmabuf = buffer_export(rig.node, &rig.dst, DRM_RDWR);
	struct pair own = pair_new(rig.node);
	int ready[2], fences[3];
	pid_t child;
	char byte;

	must(pipe(ready));
	fences[0] = hold_device(rig.node);
	child = child_start(queue_in_the_rigs_file_and_sleep, &ready[1]);
	close(ready[1]);
	assert_int_equal(read(ready[0], &byte, 1), 1);
	fences[1] = dmabuf_fence(dmabuf, DMA_BUF_SYNC_READ);
	fences[2] = submit_op(rig.node, &own.op, ACCEL);
	child_kill(child);

	hold_release();
	assert_int_equal(fence_wait(fences[0]), 0);
	assert_int_equal(fence_wait(fences[1]), -ECANCELED);
	assert_int_equal(fence_wait(fences[2]), 0);
	assert_blank(rig.dst.map, PAGE);
}

static void *sleep_for_ever(void *unused)
{
	pause();
	return NULL;
}

static void queue_and_exit_with_threads(void *dmabuf)
{
	struct pair pair = pair_new(node_open(ACCEL_DRIVER));
	pthread_t thread;

	memcpy(pair.src.map, rig.src.map, PAGE);
	pair.op.dst.planes[0].handle =
		buffer_import(pair.node, *(int *)dmabuf).handle;
	submit_op(pair.node, &pair.op, ACCEL);
	for (u32 i = 0; i < EXITING_THREADS; i++)
		assert_int_equal(pthread_create(&thread, NULL, sleep_for_ever,
						NULL),
				 0);
}

/* The kernel ends the other threads by SIGKILL, and one of them closes the file. */
static void an_exit_with_threads_is_no_kill(void **state)
{
	int dmabuf = buffer_export(rig.node, &rig.dst, DRM_RDWR), fence;

	hold_device(rig.node);
	child_succeeds(child_start(queue_and_exit_with_threads, &dmabuf));
	fence = dmabuf_fence(dmabuf, DMA_BUF_SYNC_READ);
	hold_release();
	assert_int_equal(fence_wait(fence), 0);
	assert_pair_done(&rig);
}

static void unbind_ends_every_job(void **state)
{
	struct pair other = pair_new(node_open(ACCEL_DRIVER));
	struct drm_tinycv_submit args = submit_of(&rig.op, 1, CPU);
	int fences[3];
	u32 handle;

	fences[0] = hold_device(rig.node);
	fences[1] = submit_op(rig.node, &rig.op, ACCEL);
	fences[2] = submit_op(other.node, &other.op, ACCEL);
	device_unbind();

	for (size_t i = 0; i < ARRAY_SIZE(fences); i++)
		assert_int_equal(fence_wait(fences[i]), -ENODEV);
	assert_blank(rig.dst.map, PAGE);
	assert_int_equal(try_submit(rig.node, &args), -ENODEV);
	assert_int_equal(try_create(rig.node, PAGE, &handle), -ENODEV);

	/* With the old files still open. */
	hold_release();
	device_rebind();
	other = pair_new(node_open(ACCEL_DRIVER));
	assert_pair_runs(&other, ACCEL);
	assert_blank(rig.dst.map, PAGE);
}

static void a_job_can_wait_past_unbind_and_close(void **state)
{
	struct gate gate = gate_new();
	struct drm_tinycv_sync wait = { syncobj_new(rig.node, gate.fence), 0,
					0 };
	struct drm_tinycv_submit args = submit_of(&rig.op, 1, ACCEL);
	int fence;

	args.waits = array_of(&wait);
	fence = submit(rig.node, &args);
	device_unbind();
	unmap_all();
	close(rig.node);
	assert_int_equal(try_unload(), -EWOULDBLOCK);

	gate_open(&gate);
	assert_int_equal(fence_wait(fence), -ENODEV);
}

static void buffers_outlive_their_file_and_device(void **state)
{
	int dmabuf = buffer_export(rig.node, &rig.dst, DRM_RDWR);
	struct buffer imported = buffer_import(rig.node, udmabuf_dmabuf(PAGE));
	struct drm_tinycv_op op =
		rotation(rig.src.handle, imported.handle, PAGE);
	struct pair next;

	assert_pair_runs(&rig, ACCEL);
	assert_int_equal(run_op(rig.node, &op, ACCEL), 0);
	device_rebind();
	close(rig.node);
	assert_pair_done(&rig);
	assert_memory_equal(imported.map, rig.dst.map, PAGE);

	next = pair_new(node_open(ACCEL_DRIVER));
	next.src = buffer_import(next.node, dmabuf);
	next.op.src.planes[0].handle = next.src.handle;
	assert_pair_runs(&next, ACCEL);
	assert_pair_runs(&next, CPU);
}

static void a_fence_outlives_everything_but_the_module(void **state)
{
	int fence = submit_op(rig.node, &rig.op, rig_engine);

	assert_int_equal(fence_wait(fence), 0);
	device_unbind();
	assert_true(fence_time_ns(fence) > 0);

	unmap_all();
	close(rig.node);
	wait_until(module_references() <= 1);
	assert_int_equal(try_unload(), -EWOULDBLOCK);
	assert_true(fence_time_ns(fence) > 0);
	assert_int_equal(fence_status(fence), 0);
}

static void an_export_keeps_the_module(void **state)
{
	int dmabuf = buffer_export(rig.node, &rig.src, DRM_RDWR);

	unmap_all();
	close(rig.node);
	assert_int_equal(try_unload(), -EWOULDBLOCK);
	dmabuf_begin(dmabuf);
	dmabuf_end(dmabuf);
}

static void the_module_unloads_and_reloads(void **state)
{
	submit_op(rig.node, &rig.op, ACCEL);
	rig_close();
	wait_until(try_unload() == 0);
	assert_int_equal(try_open(ACCEL_DRIVER), -ENOENT);
	assert_int_equal(try_open(CPU_DRIVER), -ENOENT);

	assert_int_equal(spawn("modprobe", "tinycv"), 0);
	rig = pair_new(node_open(ACCEL_DRIVER));
	assert_pair_runs(&rig, ACCEL);
	assert_pair_runs(&rig, CPU);
}

static void unload_at_first_chance(void *argument)
{
	_Atomic bool *trying = argument;

	closefrom(STDERR_FILENO + 1);
	while (try_unload())
		*trying = true;
}

/* The guest's kernel reports it if the fence's code runs after it has gone. */
static void the_module_can_go_as_its_last_fence_does(void **state)
{
	int fence = submit_op(rig.node, &rig.op, CPU);
	bool *trying;
	pid_t child;

	unmap_all();
	close(rig.node);
	trying = map_shared(-1, PAGE, PROT_READ | PROT_WRITE, 0);
	child = child_start(unload_at_first_chance, trying);
	wait_until(*trying);
	assert_int_equal(module_references(), 1);

	close(fence);
	child_succeeds(child);
	assert_false(file_exists("/sys/module/tinycv"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(jobs_run_after_their_file_is_closed),
		RIG_TEST(a_job_keeps_buffers_whose_handles_are_closed),
		RIG_TEST(sigkill_cancels_chained_jobs),
		RIG_TEST(descriptor_zero_is_a_fence_like_any_other),
		RIG_TEST(sigkill_cancels_only_its_own_jobs_in_a_shared_file),
		RIG_TEST(an_exit_with_threads_is_no_kill),
		RIG_TEST(unbind_ends_every_job),
		RIG_TEST(a_job_can_wait_past_unbind_and_close),
		RIG_TEST(buffers_outlive_their_file_and_device),
		RIG_TEST_ON_BOTH(a_fence_outlives_everything_but_the_module),
		RIG_TEST(an_export_keeps_the_module),
		RIG_TEST(the_module_unloads_and_reloads),
		RIG_TEST(the_module_can_go_as_its_last_fence_does),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
