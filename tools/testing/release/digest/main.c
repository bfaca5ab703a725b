// SPDX-License-Identifier: MIT
/*
 * Runs seeded jobs, and compares what they write with the record of a release.
 *
 * A line of the record covers a group of jobs: the family, the first job's
 * number, a digest of the group, and one byte of each job's own digest. The
 * first finds any change, and the bytes tell which jobs it is in.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "families.h"

#define BUFFER_BYTES (9 << 20)
#define GROUP 32
#define LINE_BYTES 128
#define MAX_REPORTS 8
#define SMALL_IMAGE_BYTES 16384

static const char usage[] =
	"usage: digest RECORD WAY...   compare with RECORD, and print TAP\n"
	"       digest --print         print the record of this library\n"
	"A WAY is scalar, user, threads, cpu, accel or accel-all.\n"
	"accel offers only small jobs to the accelerator, which may be slow.\n";

/* The first makes the record: the scalar kernels define the right bytes. */
static const struct way {
	const char *name;
	struct tinycv_open_opts opts;
	size_t max_bytes;
} ways[] = {
	{ "scalar",
	  { .engine = TINYCV_ENGINE_USER, .flags = TINYCV_OPEN_SCALAR },
	  0 },
	{ "user", { .engine = TINYCV_ENGINE_USER }, 0 },
	{ "threads", { .engine = TINYCV_ENGINE_USER, .threads = 3 }, 0 },
	{ "cpu", { .engine = TINYCV_ENGINE_CPU }, 0 },
	{ "accel", { .engine = TINYCV_ENGINE_ACCEL }, SMALL_IMAGE_BYTES },
	{ "accel-all", { .engine = TINYCV_ENGINE_ACCEL }, 0 },
};

/**
 * struct run - All the families, run in one way
 * @ctx: The context.
 * @batch: For the jobs that go through one.
 * @src: The source buffer, reused because new ones are slow in a guest.
 * @dst: The destination buffer.
 * @way: How the jobs are run.
 * @record: What to compare with, or NULL to print.
 * @faults: How many the current family has shown.
 * @taken: How many jobs of the current family the way's engine has run.
 */
struct run {
	struct tinycv *ctx;
	struct tinycv_batch *batch;
	struct tinycv_buffer *src;
	struct tinycv_buffer *dst;
	const struct way *way;
	FILE *record;
	uint32_t faults;
	uint32_t taken;
};

static void report(struct run *run, const struct family *family,
		   uint32_t number, const struct job *job, const char *what)
{
	if (run->faults++ >= MAX_REPORTS)
		return;
	printf("# %s %u: %s: ", family->name, number, what);
	job_describe(job, stdout);
	putchar('\n');
}

static int run_on(struct run *run, enum tinycv_engine engine,
		  const struct family *family, uint32_t number, struct job *job)
{
	/* Mostly use the kind of memory that the engine need not copy. */
	bool in_buffers = (engine == TINYCV_ENGINE_USER) == (number % 16 == 7);
	int err;

	*job = (struct job){
		.dice = { scramble((uint64_t)(family - families) << 32 |
				   number) },
		.ctx = run->ctx,
	};
	if (engine == TINYCV_ENGINE_ACCEL)
		job->max_bytes = run->way->max_bytes;
	if (!family->no_context && number % 3 == 0)
		job->batch = run->batch;
	if (!family->no_context && in_buffers) {
		job->src.buffer = run->src;
		job->dst.buffer = run->dst;
	}

	err = tinycv_set_engine(run->ctx, engine) ?: family->run(job);
	if (!err && job->batch)
		err = tinycv_batch_run(job->batch);
	if (!err)
		err = job_digest_output(job);
	if (!err && !family->no_context && tinycv_last_engine() != engine)
		report(run, family, number, job, "another engine ran it");
	tinycv_batch_reset(run->batch);
	job_release(job);
	return err;
}

/*
 * The user engine runs what the accelerator does not take. The group's whole
 * digest is then known, and checks the jobs that the accelerator did take.
 */
static void run_job(struct run *run, const struct family *family,
		    uint32_t number, struct job *job)
{
	enum tinycv_engine engine = run->way->opts.engine;
	int err = run_on(run, engine, family, number, job);

	if (!err && !family->no_context)
		run->taken++;
	if (engine == TINYCV_ENGINE_ACCEL &&
	    (err == -EOPNOTSUPP || err == -EFBIG))
		err = run_on(run, TINYCV_ENGINE_USER, family, number, job);
	if (err)
		report(run, family, number, job, tinycv_last_error());
}

static void compare(struct run *run, const struct family *family,
		    uint32_t first, const struct job *jobs, const char *line)
{
	size_t at = strlen(line) - 2 * GROUP - 1;
	char recorded[LINE_BYTES] = "";
	uint32_t before = run->faults;

	if (fgets(recorded, sizeof(recorded), run->record) &&
	    !strcmp(line, recorded))
		return;

	for (uint32_t i = 0; i < GROUP; i++, at += 2) {
		if (memcmp(line + at, recorded + at, 2))
			report(run, family, first + i, &jobs[i], "changed");
	}
	if (run->faults == before && run->faults++ < MAX_REPORTS)
		printf("# %s: one of jobs %u to %u changed\n", family->name,
		       first, first + GROUP - 1);
}

static void run_group(struct run *run, const struct family *family,
		      uint32_t first)
{
	char line[LINE_BYTES], bytes[2 * GROUP + 1];
	struct job jobs[GROUP];
	uint64_t digest = 0;

	for (uint32_t i = 0; i < GROUP; i++) {
		run_job(run, family, first + i, &jobs[i]);
		digest = scramble(digest ^ jobs[i].digest);
		sprintf(bytes + 2 * i, "%02x", (uint8_t)jobs[i].digest);
	}
	snprintf(line, sizeof(line), "%s %u %016" PRIx64 " %s\n", family->name,
		 first, digest, bytes);
	if (run->record)
		compare(run, family, first, jobs, line);
	else
		fputs(line, stdout);
}

static void check_share(struct run *run, const struct family *family)
{
	printf("# %s: the accelerator took %u of %u jobs\n", family->name,
	       run->taken, family->groups * GROUP);
	if (run->taken < family->min_accel) {
		printf("# it has to take at least %u\n", family->min_accel);
		run->faults++;
	}
}

static bool run_families(struct run *run)
{
	static unsigned int tests;
	bool good = true;

	for (size_t i = 0; i < family_count; i++) {
		const struct family *family = &families[i];

		run->faults = 0;
		run->taken = 0;
		for (uint32_t group = 0; group < family->groups; group++)
			run_group(run, family, group * GROUP);
		if (run->way->opts.engine == TINYCV_ENGINE_ACCEL)
			check_share(run, family);
		if (run->faults)
			printf("# %u faults in %u jobs\n", run->faults,
			       family->groups * GROUP);
		if (run->record)
			printf("%sok %u - %s: %s\n", run->faults ? "not " : "",
			       ++tests, run->way->name, family->name);
		fflush(stdout);
		good &= !run->faults;
	}
	return good;
}

static bool run_way(const struct way *way, FILE *record)
{
	struct run run = { .way = way, .record = record };
	struct tinycv_open_opts opts = way->opts;
	bool good = false;

	opts.sz = sizeof(opts);
	if (tinycv_open(&run.ctx, &opts) ||
	    tinycv_batch_create(run.ctx, &run.batch) ||
	    tinycv_buffer_create(run.ctx, BUFFER_BYTES, &run.src) ||
	    tinycv_buffer_create(run.ctx, BUFFER_BYTES, &run.dst))
		fprintf(stderr, "digest: %s: %s\n", way->name,
			tinycv_last_error());
	else
		good = run_families(&run);
	tinycv_buffer_destroy(run.dst);
	tinycv_buffer_destroy(run.src);
	tinycv_batch_destroy(run.batch);
	tinycv_close(run.ctx);
	return good;
}

static bool check(const char *path, const char *name)
{
	const struct way *way = ways;
	FILE *record;
	bool good;

	while (strcmp(way->name, name)) {
		if (++way == ways + ARRAY_SIZE(ways)) {
			fprintf(stderr, "digest: no way '%s'\n%s", name, usage);
			return false;
		}
	}

	record = fopen(path, "re");
	if (!record) {
		fprintf(stderr, "digest: %s: %s\n", path, strerror(errno));
		return false;
	}
	good = run_way(way, record);
	if (good && fgetc(record) != EOF) {
		fprintf(stderr, "digest: %s has jobs that did not run\n", path);
		good = false;
	}
	fclose(record);
	return good;
}

int main(int argc, char **argv)
{
	bool good = true;

	if (argc == 2 && !strcmp(argv[1], "--print"))
		return !run_way(&ways[0], NULL);
	if (argc < 3) {
		fputs(usage, stderr);
		return 2;
	}

	printf("1..%zu\n", (argc - 2) * family_count);
	for (int i = 2; i < argc; i++)
		good &= check(argv[1], argv[i]);
	return !good;
}
