// SPDX-License-Identifier: MIT
/* tinycv selftest: each job on each engine and kind of memory, as a report. */
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <unistd.h>
#include <zlib.h>

#include "common/failure.h"
#include "table.h"

#define DEFAULT_SEED 1
#define DEFAULT_ROUNDS 4

#define MAX_LINE 128
#define MIB (1024 * 1024)

/* The likeliest to take the machine down comes last. */
static const enum tinycv_engine engines[] = {
	TINYCV_ENGINE_USER,
	TINYCV_ENGINE_CPU,
	TINYCV_ENGINE_ACCEL,
};

/* Raises @bytes to what any job needs at @size. */
static int make_room(struct size size, size_t bytes[SIDES])
{
	struct sketch sketch = {};
	int err = 0;

	for (int i = 0; i < SAMPLE_COUNT && !err; i++) {
		err = make_sketch(&samples[i], size, &sketch);
		for (int side = 0; side < SIDES; side++)
			bytes[side] = MAX(bytes[side], sketch.bytes[side]);
	}
	tinycv_recipe_destroy(sketch.recipe);
	return err;
}

/* Engines that a compiler has broken alike would agree with one another. */
static int check_reference(struct selftest *test)
{
	struct round *round = &test->round;
	unsigned int wrong = 0;

	printf("\nreference: the scalar kernels, against recorded results\n");
	for (int i = 0; i < SAMPLE_COUNT; i++) {
		const struct sample *sample = &samples[i];
		uint32_t crc;

		round->sample = sample;
		round->number = 0;
		if (make_sketch(sample, SAMPLE_SIZE, &round->sketch) ||
		    round_prepare(round, DEFAULT_SEED, test->reference))
			return about(sample->name, FAILED);

		crc = crc32(0, round->want, round->sketch.bytes[DST]);
		if (crc != sample->crc) {
			printf("  %s: FAILED: CRC 0x%08x for 0x%08x\n",
			       sample->name, crc, sample->crc);
			wrong++;
		}
	}
	printf("  %u of %u agree\n", SAMPLE_COUNT - wrong, SAMPLE_COUNT);
	test->tally.failed += wrong;
	return 0;
}

static void print_engine(const struct tinycv_info *info,
			 enum tinycv_engine engine)
{
	if (engine == TINYCV_ENGINE_ACCEL)
		printf("hardware %u.%u\n", info->accel_version >> 16,
		       info->accel_version & UINT16_MAX);
	else
		printf("SIMD %s\n", engine == TINYCV_ENGINE_CPU ?
					    info->cpu_simd :
					    info->user_simd);
}

static int run_engine(struct selftest *test, const struct tinycv_info *info,
		      enum tinycv_engine engine)
{
	bool accel = engine == TINYCV_ENGINE_ACCEL;

	printf("\n%s: ", tinycv_engine_name(engine));
	if (info->engine && info->engine != engine) {
		printf("skipped: only %s was asked for\n",
		       tinycv_engine_name(info->engine));
	} else if (!info->node && engine != TINYCV_ENGINE_USER) {
		printf("skipped: there is no node that this user may open\n");
	} else if (accel && info->accel_state == TINYCV_ACCEL_ABSENT) {
		printf("skipped: the node has no accelerator\n");
	} else if (tinycv_set_engine(test->ctx, engine)) {
		printf("FAILED: %s\n", tinycv_last_error());
		test->tally.failed++;
	} else {
		print_engine(info, engine);
		return run_table(test);
	}
	return 0;
}

/* A job whose interrupt is lost still ends well, only late. */
static void print_events(const struct tinycv_counters *start,
			 const struct tinycv_counters *end)
{
	uint64_t lost = end->lost_interrupts - start->lost_interrupts;

	printf("meanwhile on the node: %" PRIu64 " accel jobs, %" PRIu64
	       " interrupts, %" PRIu64 " lost interrupts, %" PRIu64 " resets\n",
	       end->accel_jobs - start->accel_jobs,
	       end->interrupts - start->interrupts, lost,
	       end->resets - start->resets);
	fflush(stdout);
	if (lost)
		caution("only the watchdog saw some jobs end: check the accelerator's interrupt");
}

static int run_engines(struct selftest *test, const struct tinycv_info *info)
{
	struct tinycv_counters start = { .sz = sizeof(start) }, end = start;
	int err = library(tinycv_get_counters(test->ctx, &start));

	for (size_t i = 0; i < ARRAY_SIZE(engines) && !err; i++)
		err = run_engine(test, info, engines[i]);
	if (!err)
		err = library(tinycv_get_counters(test->ctx, &end));
	if (err)
		return err;

	printf("\n");
	if (end.accel_jobs > start.accel_jobs || end.resets > start.resets)
		print_events(&start, &end);
	return 0;
}

static int conclude(const struct tally *tally)
{
	printf("%u passed, %u declined, %u failed\n", tally->passed,
	       tally->declined, tally->failed);
	fflush(stdout);
	if (tally->failed)
		return fail("the selftest failed");
	return tally->passed ? 0 : fail("no job ran, so nothing was tested");
}

/* Prints nothing for a file that is not there. */
static void print_file(const char *name, const char *path)
{
	FILE *file = fopen(path, "re");
	char line[MAX_LINE];

	if (!file)
		return;
	if (fgets(line, sizeof(line), file))
		printf("%s: %.*s\n", name, (int)strcspn(line, "\n"), line);
	fclose(file);
}

/* Prints what the reader of a bug report wants to know of the machine. */
static void print_system(const struct tinycv_info *info)
{
	struct utsname names;
	struct sysinfo system;

	printf("library: %s, %zu-bit\n", tinycv_version(),
	       sizeof(void *) * CHAR_BIT);
	if (!uname(&names))
		printf("kernel: %s %s\n", names.release, names.machine);
	print_file("board", "/sys/firmware/devicetree/base/model");
	print_file("product", "/sys/class/dmi/id/product_name");
	if (!sysinfo(&system))
		printf("machine: %d CPUs, %llu MiB, pages of %d bytes\n",
		       get_nprocs(),
		       (unsigned long long)system.totalram * system.mem_unit /
			       MIB,
		       getpagesize());

	if (info->node)
		printf("node: %s, driver %u.%u\n", info->node,
		       info->driver_major, info->driver_minor);
	else
		printf("node: none\n");
}

static int report(struct selftest *test, const size_t bytes[SIDES])
{
	struct tinycv_info info = { .sz = sizeof(info) };
	int err;

	if (tinycv_get_info(test->ctx, &info))
		return fail_library();

	printf("tinycv selftest --size %ux%u --rounds %u --seed %u\n",
	       test->size.width, test->size.height, test->rounds, test->seed);
	print_system(&info);

	printf("\nmemory:\n");
	find_memories(test->ctx, bytes, &test->memories);
	test->tally.failed += test->memories.broken;

	err = check_reference(test) ?: run_engines(test, &info);
	free_memories(&test->memories);
	return err ?: conclude(&test->tally);
}

static int check_size(struct size size)
{
	if (MIN(size.width, size.height) >= SAMPLE_MIN_SIDE &&
	    MAX(size.width, size.height) <= SAMPLE_MAX_SIDE)
		return 0;
	return misuse("--size is %ux%u; each side has to be from %d to %d",
		      size.width, size.height, SAMPLE_MIN_SIDE,
		      SAMPLE_MAX_SIDE);
}

int selftest(struct tinycv *ctx, const struct request *request)
{
	TINYCV_OPTS(tinycv_open_opts, scalar, .engine = TINYCV_ENGINE_USER,
		    .flags = TINYCV_OPEN_SCALAR);
	const struct value *size = &request->options[OPT_TEST_SIZE];
	const struct value *seed = &request->options[OPT_SEED];
	struct selftest test = {
		.ctx = ctx,
		.size = size->given ? size->size : SAMPLE_SIZE,
		.seed = seed->given ? seed->number : DEFAULT_SEED,
		.rounds = request->options[OPT_ROUNDS].number ?: DEFAULT_ROUNDS,
	};
	size_t bytes[SIDES] = {};
	int err;

	if (check_size(test.size))
		return MISUSED;
	if (make_room(test.size, bytes) || make_room(SAMPLE_SIZE, bytes))
		return FAILED;
	if (tinycv_open(&test.reference, &scalar))
		return fail_library();

	err = round_init(&test.round, bytes) ?: report(&test, bytes);
	round_free(&test.round);
	tinycv_close(test.reference);
	return err;
}
