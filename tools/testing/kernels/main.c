// SPDX-License-Identifier: MIT
/* Compares each SIMD row kernel with the scalar one, or times the two. */
#include <err.h>
#include <fnmatch.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "kernels/detect.h"
#include "trial.h"

/* Five of the widest vectors, since some loops take four at a time. */
#define MOST_WIDTH 160
#define ROUNDS 4

/* Each entry is a pointer in one of the tables. */
enum {
	POINTER_BYTES = sizeof(void *),
	MOST_ENTRIES = sizeof(tcv_detected) / POINTER_BYTES,
};

#define TIMED_WIDTH 256
#define TIMED_TRIALS 64
#define TIMED_REPEATS 200

#define USAGE                                            \
	"usage: kernels [--time] [--seed N] [PATTERN]\n" \
	"Checks or times the SIMD row kernels whose names match PATTERN."

struct entry {
	const char *name;
	void (*try)(struct trial *t);
	const struct tcv_kernels *kernels;
};

static struct trial scalar, simd;

/* What is running. It is shared, so that it outlasts a fault. */
struct running {
	u64 seed;
	u32 width;
	enum placement placement;
};

static struct running *running;

static void run(struct trial *t, const struct entry *entry, u32 repeats)
{
	t->entry = entry->name;
	t->width = running->width;
	t->placement = running->placement;
	t->repeats = repeats;
	t->random.seed = running->seed;
	t->taken = 0;
	t->calls = 0;
	entry->try(t);
	if (!t->calls)
		errx(EXIT_FAILURE, "try_%s() did not call it", entry->name);
}

static bool agrees_everywhere(const struct entry *entry)
{
	for (running->width = 1; running->width <= MOST_WIDTH;
	     running->width++) {
		for (u32 i = 0; i < ROUNDS * PLACEMENTS; i++) {
			running->placement = i % PLACEMENTS;
			running->seed++;
			run(&scalar, entry, 1);
			run(&simd, entry, 1);
			if (!trials_agree(&scalar, &simd))
				return false;
		}
	}
	return true;
}

/* In a process of its own, since touching a guard page ends it. */
static bool check(const struct entry *entry, u32 number)
{
	static const char *const places[] = {
		[AFTER_A_GUARD] = "after guard pages",
		[BEFORE_A_GUARD] = "before guard pages",
		[AT_ANY_ADDRESS] = "at any address",
	};
	pid_t child = fork();
	int status;

	if (!child)
		exit(agrees_everywhere(entry) ? EXIT_SUCCESS : EXIT_FAILURE);
	if (child < 0 || waitpid(child, &status, 0) < 0)
		err(EXIT_FAILURE, "cannot run a child");
	if (status)
		printf("# %s at width %u, with buffers %s\n",
		       WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) :
					     "Failed",
		       running->width, places[running->placement]);
	printf("%s %u - %s: %s\n", status ? "not ok" : "ok", number,
	       simd.kernels->name, entry->name);
	return !status;
}

static void time_both(const struct entry *entry)
{
	double calls = 0;

	scalar.nanoseconds = 0;
	simd.nanoseconds = 0;
	running->width = TIMED_WIDTH;
	running->placement = AT_ANY_ADDRESS;
	for (u32 i = 0; i < TIMED_TRIALS; i++) {
		running->seed++;
		run(&scalar, entry, TIMED_REPEATS);
		run(&simd, entry, TIMED_REPEATS);
		calls += simd.calls * TIMED_REPEATS;
	}
	printf("%-22s scalar %9.1f ns   %s %9.1f ns   %5.1fx\n", entry->name,
	       (double)scalar.nanoseconds / calls, simd.kernels->name,
	       (double)simd.nanoseconds / calls,
	       (double)scalar.nanoseconds / (double)simd.nanoseconds);
}

#define ENTRY(entry, type) \
	{ #entry, try_##entry, table->entry != below->entry ? table : NULL },

/* Lists the kernels of each back end that runs here, and returns their number. */
static u32 find_matching(const char *pattern, struct entry *found)
{
	u32 count = 0;

	for (u32 level = 1; level < tcv_kernels_count(); level++) {
		const struct tcv_kernels *table = tcv_kernels_at(level);
		const struct tcv_kernels *below = tcv_kernels_at(level - 1);
		const struct entry entries[] = { TCV_EACH_KERNEL(ENTRY) };

		for (u32 i = 0; i < ARRAY_SIZE(entries); i++)
			if (entries[i].kernels &&
			    !fnmatch(pattern, entries[i].name, 0))
				found[count++] = entries[i];
	}
	return count;
}

/* The reference is the scalar functions, on tables laid out for the back end. */
static void use(const struct tcv_kernels *kernels)
{
	static struct tcv_kernels reference;

	reference = *kernels;
	tcv_kernels_override(&reference, &tcv_scalar_kernels);
	reference.dot_shape = kernels->dot_shape;
	scalar.kernels = &reference;
	simd.kernels = kernels;
}

static int run_matching(const char *pattern, bool timing, u64 seed)
{
	static struct entry entries[MOST_ENTRIES];
	const bool partly = sizeof(long) == 8 && tcv_kernels_count() == 2;
	u32 count = find_matching(pattern, entries), failed = 0;

	if (!count)
		errx(EXIT_FAILURE,
		     "no SIMD kernel matches %s on this processor", pattern);

	if (!timing)
		printf("1..%u\n", count + partly);
	for (u32 i = 0; i < count; i++) {
		use(entries[i].kernels);
		running->seed = seed << 32;
		if (timing)
			time_both(&entries[i]);
		else
			failed += !check(&entries[i], i + 1);
	}
	if (!timing && partly)
		printf("ok %u # SKIP this processor has nothing beyond %s\n",
		       count + 1, tcv_best_kernels()->name);
	return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "time", no_argument, NULL, 't' },
		{ "seed", required_argument, NULL, 's' },
		{},
	};
	bool timing = false;
	u64 seed = 0;
	int option;

	while ((option = getopt_long(argc, argv, "", options, NULL)) != -1) {
		if (option == 't')
			timing = true;
		else if (option == 's')
			seed = strtoul(optarg, NULL, 0);
		else
			errx(EXIT_FAILURE, USAGE);
	}
	if (argc - optind > 1)
		errx(EXIT_FAILURE, USAGE);

	running = mmap(NULL, sizeof(*running), PROT_READ | PROT_WRITE,
		       MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	if (running == MAP_FAILED)
		err(EXIT_FAILURE, "cannot map memory");
	setlinebuf(stdout);
	return run_matching(optind < argc ? argv[optind] : "*", timing, seed);
}
