// SPDX-License-Identifier: MIT
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host_rig.h"

#define PATIENCE_S 60

struct tinycv *ctx;

int library_setup(void **state)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .engine = TINYCV_ENGINE_USER);

	unsetenv("TINYCV_ENGINE");
	unsetenv("TINYCV_SIMD");
	return tinycv_open(&ctx, &opts);
}

int library_teardown(void **state)
{
	tinycv_close(ctx);
	ctx = NULL;
	return 0;
}

void fill_with_noise(void *bytes, size_t size, u64 seed)
{
	struct tcv_random random = { .seed = seed };

	tcv_random_bytes(&random, bytes, size);
}

struct call call_begin(struct trial *trial, struct tinycv *on, u32 kind,
		       u32 seed, u32 elements)
{
	trial->random = (struct tcv_random){ .seed = seed };
	call_sample_make(&trial->sample, &trial->random, kind, elements);
	trial_begin(trial);
	return (struct call){
		on, NULL, { .data = trial->src }, { .data = trial->dst }
	};
}

struct tinycv *open_with_threads(enum tinycv_engine engine, u32 threads)
{
	TINYCV_OPTS(tinycv_open_opts, opts, .engine = TINYCV_ENGINE_USER,
		    .threads = threads);
	struct tinycv *opened;

	assert_works(tinycv_open(&opened, &opts));
	assert_works(tinycv_set_engine(opened, engine));
	return opened;
}

void assert_child_passes(void (*body)(void))
{
	pid_t child = fork();
	int status;

	if (!child) {
		setenv("CMOCKA_TEST_ABORT", "1", 1);
		alarm(PATIENCE_S);
		body();
		_exit(0);
	}
	assert_int_equal(waitpid(child, &status, 0), child);
	assert_int_equal(status, 0);
}

void need_threads_in_child(void)
{
	if (!getenv("TINYCV_TEST_EMULATED"))
		return;
	print_message("qemu-user 7.2 cannot start a thread after fork()\n");
	skip();
}

/* Leaves @text empty if the thread has ended. */
static void read_status(const char *path, char *text, size_t size)
{
	FILE *file = fopen(path, "r");

	text[file ? fread(text, 1, size - 1, file) : 0] = '\0';
	if (file)
		fclose(file);
}

static void assert_blocks_signals(const char *status)
{
	u64 blocked = strtoull(strstr(status, "SigBlk:") + strlen("SigBlk:"),
			       NULL, 16);

	for (int n = 1; n <= SIGSYS; n++)
		if (n != SIGKILL && n != SIGSTOP && n != SIGSEGV && n != SIGBUS)
			assert_true(blocked & BIT_ULL(n - 1));
}

static u32 count_threads(bool *asleep)
{
	glob_t tasks;
	u32 count = 0;

	*asleep = true;
	assert_int_equal(glob("/proc/self/task/*/status", 0, NULL, &tasks), 0);
	for (size_t i = 0; i < tasks.gl_pathc; i++) {
		char text[4096];

		read_status(tasks.gl_pathv[i], text, sizeof(text));
		if (!strstr(text, "Name:\ttinycv-"))
			continue;
		count++;
		if (!strstr(text, "State:\tS"))
			*asleep = false;
		else
			assert_blocks_signals(text);
	}
	globfree(&tasks);
	return count;
}

void wait_for_library_threads(u32 count)
{
	bool asleep;

	for (u32 ms = 0; count_threads(&asleep) != count || !asleep; ms++) {
		assert_true(ms < PATIENCE_S * 1000);
		usleep(1000);
	}
}
