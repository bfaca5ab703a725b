// SPDX-License-Identifier: MIT
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "exporter.h"
#include "fuzz.h"
#include "guarded.h"
#include "inject.h"
#include "run.h"

/* Spoilt calls lose track of objects, so start afresh now and then. */
#define CALLS_IN_SESSION 2000
#define ALLOWANCE_MB 4
#define COPIES 16
#define COPY_BYTES (32 * KIB)
#define LONGEST_ARGUMENT 512
#define MOST_CHANCES 16

struct tcv_random dice;
int sealed_dmabuf;

static struct fuzz_file files[FUZZ_FILES];
static struct guarded copies[COPIES];
static int fds[FUZZ_POOL];
static int injector;
static u64 calls, successes;

static u64 edge_value(u64 old)
{
	u64 power = BIT_ULL(fuzz_in(0, 63));
	const u64 values[] = {
		0,
		fuzz_in(0, 16),
		old + 1,
		old - 1,
		old * 2,
		old ^ power,
		power,
		power - 1,
		U64_MAX,
		-(u64)fuzz_in(1, FUZZ_BYTES),
		TCV_MAX_SIZE + fuzz_in(0, 1),
		fuzz_in(0, FUZZ_BYTES),
	};

	return fuzz_of(values);
}

void fuzz_spoil(void *fields, size_t size, u32 n)
{
	if (!fuzz_chance(n))
		return;

	do {
		size_t width = size >= 8 && fuzz_chance(4) ? 8 : 4;
		u8 *at = (u8 *)fields + fuzz_in(0, size / width - 1) * width;
		u64 value = 0;

		memcpy(&value, at, width);
		value = edge_value(value);
		memcpy(at, &value, width);
	} while (fuzz_chance(3));
}

u64 fuzz_address(const void *data, size_t size)
{
	static unsigned int next;
	u8 *copy = guarded_place(&copies[next++ % COPIES], size, true);
	const u64 bad[] = {
		0,
		(uintptr_t)copy + fuzz_in(1, size + 1),
		0xffff800080000000ULL,
		0xffffffff81000000ULL,
		U64_MAX,
	};

	assert_true(size <= COPY_BYTES);
	memcpy(copy, data, size);
	return fuzz_chance(128) ? fuzz_of(bad) : (uintptr_t)copy;
}

int fuzz_ioctl(int fd, unsigned long request, void *argument)
{
	size_t size = _IOC_SIZE(request);
	u8 bytes[LONGEST_ARGUMENT] = {};
	bool armed = run_injects && fuzz_chance(64);
	/* Never both: a signal whose frame cannot be written is fatal. */
	bool signalled = !armed && request == DRM_IOCTL_TINYCV_SUBMIT &&
			 fuzz_chance(4);
	int err;

	memcpy(bytes, argument, size);
	if (fuzz_chance(128))
		request = _IOC(_IOC_DIR(request), _IOC_TYPE(request),
			       _IOC_NR(request), fuzz_in(0, sizeof(bytes)));

	if (armed)
		inject_arm(injector, tcv_random_size(&dice, MOST_CHANCES));
	if (signalled)
		interrupt_calls_often();
	err = try_ioctl(fd, request, bytes);
	if (signalled)
		interrupt_calls(false);
	if (armed)
		inject_disarm(injector);

	calls++;
	successes += !err;
	memcpy(argument, bytes, size);
	/* The answer may have been cut short, so it is of no use. */
	return _IOC_SIZE(request) < size ? -EFAULT : err;
}

void fuzz_keep_fd(int fd)
{
	int *entry = &fuzz_of(fds);

	if (*entry >= 0)
		close(*entry);
	*entry = fd;
}

int fuzz_fd(void)
{
	return fuzz_chance(8) ? sealed_dmabuf : fuzz_of(fds);
}

static const struct {
	void (*make)(struct fuzz_file *file);
	u32 weight;
} kinds[] = {
	{ fuzz_submit, 50 },
	{ fuzz_query, 2 },
	{ fuzz_any, 3 },
	{ fuzz_create, 3 },
	{ fuzz_map, 2 },
	{ fuzz_access, 10 },
	{ fuzz_export, 3 },
	{ fuzz_import, 4 },
	{ fuzz_dmabuf, 4 },
	{ fuzz_syncobj_create, 2 },
	{ fuzz_syncobj_file, 4 },
	{ fuzz_syncobj_array, 10 },
	{ fuzz_syncobj_transfer, 3 },
};

#define ALL_WEIGHTS 100

static void make_call(void)
{
	u32 choice = fuzz_in(0, ALL_WEIGHTS - 1);
	size_t i = 0;

	for (; choice >= kinds[i].weight; i++)
		choice -= kinds[i].weight;
	kinds[i].make(&fuzz_of(files));
}

static void session_open(void)
{
	param_set("simd", !fuzz_chance(4));
	for (u32 i = 0; i < FUZZ_POOL; i++)
		fds[i] = -1;
	fds[0] = heap_dmabuf(FUZZ_BYTES, O_RDWR);
	fds[1] = udmabuf_dmabuf(FUZZ_BYTES);

	for (u32 i = 0; i < FUZZ_FILES; i++) {
		struct fuzz_file *file = &files[i];

		file->node = node_open(i ? ACCEL_DRIVER : CPU_DRIVER);
		for (u32 j = 0; j < FUZZ_POOL; j++) {
			/* The last session's jobs may still hold buffers. */
			wait_until(!try_create(file->node, FUZZ_BYTES,
					       &file->buffers[j]));
			file->syncobjs[j] = syncobj_new(file->node, -1);
		}
	}
}

/* The owner's file is closed, so no handle can write it. */
static const u8 *seal_a_buffer(void)
{
	int owner = node_open(ACCEL_DRIVER);
	struct buffer buffer = blank_new(owner, FUZZ_BYTES);

	sealed_dmabuf = buffer_export(owner, &buffer, 0);
	unmap_all();
	close(owner);
	return map_shared(sealed_dmabuf, FUZZ_BYTES, PROT_READ, 0);
}

static void report(void)
{
	print_message("# %llu ioctls, of which %llu succeeded\n", calls,
		      successes);
	print_message("# %llu jobs with changing positions\n", fuzz_rewritten);
	print_message("# submits by reason:");
	for (size_t i = 0; i < ARRAY_SIZE(fuzz_reasons); i++)
		print_message(" %llu", fuzz_reasons[i]);
	print_message("\n");
}

static void no_call_hurts_the_kernel(void **state)
{
	int log = log_open(), watcher = node_open(ACCEL_DRIVER);
	struct drm_tinycv_counters before = node_counters(watcher), after;
	const u8 *sealed = seal_a_buffer();
	int first_free;

	injector = run_injects ? inject_open() : -1;
	first_free = max(injector, sealed_dmabuf) + 1;
	param_set("max_user_mb", ALLOWANCE_MB);
	for (u32 i = 0; i < COPIES; i++)
		copies[i] = guarded_map(COPY_BYTES);

	for (dice.seed = run_seed; calls < run_count;) {
		u64 end = min(calls + CALLS_IN_SESSION, run_count);

		session_open();
		while (calls < end)
			make_call();
		closefrom(first_free);

		assert_blank(sealed, FUZZ_BYTES);
		assert_log_is_quiet(log);
		run_progress(calls, "ioctls");
	}

	report();
	/* The device faults on a bad command or address, which costs a reset. */
	after = node_counters(watcher);
	assert_int_equal(after.resets, before.resets);
	assert_true(after.accel_jobs > before.accel_jobs + calls / 100);
	assert_true(after.cpu_jobs > before.cpu_jobs + calls / 100);
	assert_true(fuzz_rewritten >= calls / 10000);
}

int main(int argc, char **argv)
{
	const struct CMUnitTest test =
		cmocka_unit_test(no_call_hurts_the_kernel);

	return run_main(argc, argv, test);
}
