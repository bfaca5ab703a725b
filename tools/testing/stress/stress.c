// SPDX-License-Identifier: MIT
/* Workers run jobs and check them, while this process makes trouble. */
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "importer.h"
#include "rig.h"
#include "run.h"
#include "worker.h"

#define WORKERS 8
#define TIMEOUT_MS 250
/* A device that is late for its last reset makes the driver leak on purpose. */
#define UNBIND_TIMEOUT_MS 5000
/* Jobs between two troubles, at most. */
#define LONGEST_GAP 400
#define PAUSE_MS 50

static struct tcv_random dice;
static struct tally *tally;
static pid_t workers[WORKERS];
static unsigned int kills, stops, faults, unbinds, retirements;

static void kill_worker(const char *unused)
{
	pid_t *worker = &tcv_random_of(&dice, workers);

	child_kill(*worker);
	*worker = worker_start(tally, tcv_random_bits(&dice));
	kills++;
}

static void signal_workers(int number)
{
	for (u32 i = 0; i < WORKERS; i++)
		must(kill(workers[i], number));
}

/* Some are stopped within a submit, and stay there while @trouble happens. */
static void while_stopped(void (*trouble)(const char *unused))
{
	signal_workers(SIGSTOP);
	sleep_ms(PAUSE_MS);
	trouble(NULL);
	signal_workers(SIGCONT);
	stops++;
}

static void inject_fault(const char *name)
{
	control_set(name, 1);
	faults++;
}

static void rebind(const char *unused)
{
	param_set("timeout_ms", UNBIND_TIMEOUT_MS);
	device_rebind();
	param_set("timeout_ms", TIMEOUT_MS);
	unbinds++;
}

static void stop_and_kill(const char *unused)
{
	while_stopped(kill_worker);
}

static void stop_and_rebind(const char *unused)
{
	while_stopped(rebind);
}

static void retire(const char *fault)
{
	device_refuse_resets();
	control_set(fault, 1);
	wait_until(!device_is_up());
	control_clear("no-reset");
	retirements++;
	rebind(NULL);
}

/* In turn, so that a short run meets them all. */
static const struct {
	void (*cause)(const char *fault);
	const char *fault;
} troubles[] = {
	{ kill_worker, NULL },	   { inject_fault, "fault" },
	{ kill_worker, NULL },	   { inject_fault, "garbage" },
	{ rebind, NULL },	   { inject_fault, "hang" },
	{ kill_worker, NULL },	   { inject_fault, "lose-irq" },
	{ kill_worker, NULL },	   { inject_fault, "fault" },
	{ stop_and_kill, NULL },   { inject_fault, "spin" },
	{ stop_and_rebind, NULL }, { kill_worker, NULL },
	{ retire, "fault" },
};

static bool has_reached(u64 jobs)
{
	if (waitpid(-1, NULL, WNOHANG))
		fail_msg("%s", "a worker failed");
	sleep_ms(PAUSE_MS);
	return tally->jobs >= jobs;
}

static void make_trouble(void)
{
	u32 gap = clamp(run_count / ARRAY_SIZE(troubles), 1, LONGEST_GAP);

	for (size_t i = 0; tally->jobs < run_count || !retirements; i++) {
		u64 next = tally->jobs + tcv_random_in(&dice, 1, gap);
		size_t turn = i % ARRAY_SIZE(troubles);

		wait_until(has_reached(next));
		run_progress(tally->jobs, "jobs");
		troubles[turn].cause(troubles[turn].fault);
	}
}

static void every_good_job_has_the_right_bytes(void **state)
{
	param_set("timeout_ms", TIMEOUT_MS);
	tally = map_shared(-1, sizeof(*tally), PROT_READ | PROT_WRITE, 0);
	dice.seed = run_seed;
	mock_load();

	for (u32 i = 0; i < WORKERS; i++)
		workers[i] = worker_start(tally, tcv_random_bits(&dice));
	make_trouble();
	tally->stop = true;
	for (u32 i = 0; i < WORKERS; i++)
		child_succeeds(workers[i]);

	print_message("# %lu jobs: %lu good on accel, %lu on cpu, %lu failed\n",
		      tally->jobs, tally->good[ACCEL], tally->good[CPU],
		      tally->failed);
	print_message("# %lu failed allocations or copies, %lu refusals\n",
		      tally->injected, tally->refused);
	print_message("# %lu results with imports, %lu with exports\n",
		      tally->on_imports, tally->on_exports);
	print_message("# %lu imports renewed\n", tally->renewed);
	print_message("# %lu remaps with changing positions\n",
		      tally->rewritten);
	print_message("# %u kills, %u stops, %u faults\n", kills, stops,
		      faults);
	print_message("# %u retirements, %u unbinds\n", retirements, unbinds);

	assert_true(tally->good[ACCEL] > tally->jobs / 16);
	assert_true(tally->good[CPU] > tally->jobs / 16);
	assert_true(tally->failed);
	assert_int_equal(tally->injected > 0, run_injects);
}

/* So that a failure ends the run, and does not leave the workers going. */
static int stop_workers(void **state)
{
	if (tally)
		tally->stop = true;
	return 0;
}

int main(int argc, char **argv)
{
	const struct CMUnitTest test =
		cmocka_unit_test_teardown(every_good_job_has_the_right_bytes,
					  stop_workers);

	return run_main(argc, argv, test);
}
