// SPDX-License-Identifier: MIT
/*
 * The tinycv command, end to end: each engine has to say that it ran and to
 * write the user engine's bytes, which the host's tests tie to OpenCV's.
 */
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "machine.h"

#define MAX_WORDS 32
#define FRAMES 3
#define FRAME_BYTES (202 * 118 * 3 / 2)
#define RAW " --in-format nv12 --in-size 202x118"
#define PADDED \
	" --in-format i420 --in-size 190x99 --in-stride 202 --in-rows 118"
#define CROP " --crop 150x99+7+9"
#define TRANSFORM " --transform 0.4,0.1,-9,-0.1,0.4,3"
#define LONG_JOB \
	"pool big.npy out.npy --op l2 --kernel 60x60 --stride 1x1 --dilation 2x2"

/* Fields of /proc/PID/stat. */
#define STAT_NAME 2
#define STAT_KERNEL_TICKS 15

static char *folder;

/* Standard input is the file "clip"; the others become "stdout" and "stderr". */
static pid_t start(const char *line, const char *engine)
{
	char *copy = strdup(text_of("tinycv %s --engine %s", line, engine));
	const int create = O_WRONLY | O_CREAT | O_TRUNC;
	char *words[MAX_WORDS] = {}, *rest = copy;
	posix_spawn_file_actions_t files;
	int status;
	pid_t child;

	for (int i = 0; i < MAX_WORDS - 1; i++)
		words[i] = strsep(&rest, " ");

	posix_spawn_file_actions_init(&files);
	posix_spawn_file_actions_addopen(&files, 0, "clip", O_RDONLY, 0);
	posix_spawn_file_actions_addopen(&files, 1, "stdout", create, 0600);
	posix_spawn_file_actions_addopen(&files, 2, "stderr", create, 0600);
	status = posix_spawnp(&child, "tinycv", &files, NULL, words, environ);
	posix_spawn_file_actions_destroy(&files);
	free(copy);

	assert_int_equal(status, 0);
	return child;
}

static int command(const char *line, const char *engine)
{
	int status;

	must(waitpid(start(line, engine), &status, 0));
	assert_true(WIFEXITED(status));
	return WEXITSTATUS(status);
}

static void runs_on(const char *line, const char *engine, const char *used)
{
	if (command(line, engine) ||
	    !strstr(file_read("stderr"), text_of("engine %s,", used)))
		fail_msg("%s on %s: %s", line, engine, file_read("stderr"));
}

static void assert_same_files(const char *first, const char *second)
{
	FILE *a = fopen(first, "r"), *b = fopen(second, "r");
	size_t length = 0;
	int byte;

	assert_non_null(a);
	assert_non_null(b);
	for (; (byte = getc_unlocked(a)) != EOF; length++)
		if (byte != getc_unlocked(b))
			fail_msg("%s differs at byte %zu", second, length);
	assert_int_equal(getc(b), EOF);
	assert_true(length > 0);
	fclose(a);
	fclose(b);
}

static void cpu_agrees(const char *line, const char *out)
{
	runs_on(line, "user", "user");
	must(rename(out, "want"));
	runs_on(line, "cpu", "cpu");
	assert_same_files("want", out);
	must(unlink(out));
}

static void agrees(const char *line, const char *out)
{
	u64 interrupts;

	cpu_agrees(line, out);
	interrupts = device_interrupts();
	runs_on(line, "accel", "accel");
	assert_true(device_interrupts() > interrupts);
	assert_same_files("want", out);
}

/* For a job that the accelerator lacks, and so has to refuse. */
static void declines(const char *line, const char *out)
{
	cpu_agrees(line, out);
	if (!command(line, "accel") || !strstr(file_read("stderr"), "support"))
		fail_msg("%s was not refused: %s", line, file_read("stderr"));
}

static int make_inputs(void **state)
{
	unsigned int seed = 1;
	FILE *clip;

	machine_reset();
	folder = mkdtemp(strdup("/tmp/tinycv-command-XXXXXX"));
	assert_non_null(folder);
	must(chdir(folder));

	clip = fopen("clip", "w");
	assert_non_null(clip);
	for (int i = 0; i < FRAMES * FRAME_BYTES; i++)
		putc_unlocked(rand_r(&seed) >> 8, clip);
	must(fclose(clip));

	runs_on("orient clip in.png --in-format nv12 --in-size 202x354", "user",
		"user");
	runs_on("letterbox clip in.npy --size 37x29 --type f16 --std 9" RAW,
		"user", "user");
	return 0;
}

static int remove_files(void **state)
{
	static const char *const names[] = {
		"clip",	  "in.png", "in.npy",  "out.npy", "stdout",
		"stderr", "want",   "out.png", "big.npy", "in.ppm",
	};

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		unlink(names[i]);
	return rmdir(folder);
}

static void resize_agrees(void **state)
{
	agrees("resize in.png out.png --size 256x99", "out.png");
	declines("resize in.png out.npy --size 33x21 --filter antialias" CROP,
		 "out.npy");
}

static void pool_agrees(void **state)
{
	agrees("pool in.png out.npy --op max --kernel 3x3 --stride 2x2 --ceil",
	       "out.npy");
	declines("pool in.npy out.npy --op l2 --kernel 3x2 --pad 1,1,0,1",
		 "out.npy");
}

static void border_agrees(void **state)
{
	declines("border in.npy out.npy --pad 1,2,3,4 --value 0.5,-1,7",
		 "out.npy");
	agrees("border in.png out.npy --pad 9,8,7,6 --mode reflect --in-place",
	       "out.npy");
}

static void orient_and_rotl_agree(void **state)
{
	agrees("orient in.png out.npy --rotate 180 --flip h", "out.npy");
	declines("orient in.png out.npy --rotate 90 --flip h", "out.npy");
	agrees("rotl in.png out.npy --bits 5", "out.npy");
	declines("rotl in.npy out.npy --bits 5", "out.npy");
}

static void warp_and_blur_agree(void **state)
{
	declines("warp in.png out.npy --size 60" TRANSFORM, "out.npy");
	declines("blur in.png out.npy --kernel 5x3", "out.npy");
}

/* A buffer that a reader fills has to survive the rearranging of its pixels. */
static void planar_arrays_agree(void **state)
{
	runs_on("letterbox in.png big.npy --size 99x80 --planar", "user",
		"user");
	agrees("resize big.npy out.npy --layout chw --size 40", "out.npy");
	agrees("border big.npy out.npy --layout chw --pad 2 --value 1,2,3",
	       "out.npy");
}

static void a_ppm_is_read(void **state)
{
	FILE *file = fopen("in.ppm", "w");

	assert_non_null(file);
	fputs("P6 2 1 255\nabcdef", file);
	must(fclose(file));

	agrees("orient in.ppm - --flip h", "stdout");
	assert_string_equal(file_read("stdout"), "defabc");
}

static void streams_agree(void **state)
{
	agrees("letterbox - - --size 96x96 --planar --type f32 --std 255" RAW,
	       "stdout");
	agrees("border - - --pad 1,2,3,4 --mode wrap --in-place" RAW, "stdout");
	agrees("letterbox - - --size 64 --fit cover" PADDED, "stdout");
	declines("letterbox - - --size 64 --fit cover --rotate 90" PADDED,
		 "stdout");
}

static void auto_takes_the_accelerator_and_survives_it(void **state)
{
	const char *line = "resize in.png out.npy --size 50x40";

	runs_on(line, "auto", "accel");
	must(rename("out.npy", "want"));

	control_set("fault", 1);
	runs_on(line, "auto", "cpu");
	assert_same_files("want", "out.npy");

	/* A named engine fails instead, and the earlier output stays. */
	control_set("fault", 1);
	assert_int_equal(command("orient in.png out.npy", "accel"), 1);
	assert_same_files("want", "out.npy");
}

static void auto_gets_past_the_allowance(void **state)
{
	/* The first output is too large, and then the second input. */
	static const char *const lines[] = {
		"resize in.png big.npy --size 1000x1000",
		"resize big.npy out.npy --size 50x40",
	};
	static const char *const outputs[] = { "big.npy", "out.npy" };

	param_set("max_user_mb", 2);
	for (size_t i = 0; i < ARRAY_SIZE(lines); i++) {
		runs_on(lines[i], "user", "user");
		must(rename(outputs[i], "want"));
		runs_on(lines[i], "auto", "user");
		assert_same_files("want", outputs[i]);

		assert_int_equal(command(lines[i], "cpu"), 1);
		assert_non_null(strstr(file_read("stderr"), "max_user_mb"));
	}
}

static bool temporary_file_exists(void)
{
	glob_t found;
	bool exists = !glob(".tinycv-*", 0, NULL, &found);

	globfree(&found);
	return exists;
}

static u64 kernel_ticks(pid_t child)
{
	const char *at =
		strrchr(file_read(text_of("/proc/%d/stat", child)), ')');

	for (int field = STAT_NAME; field < STAT_KERNEL_TICKS; field++)
		at = strchr(at, ' ') + 1;
	return strtoull(at, NULL, 10);
}

/* The job takes minutes, and the limit is on processor time, not on the clock. */
static void a_signal_ends_a_cpu_job_cleanly(void **state)
{
	static const int numbers[] = { SIGTERM, SIGINT };
	u64 second = sysconf(_SC_CLK_TCK);

	param_set("simd", false);
	runs_on("letterbox in.png big.npy --size 600x600 --type f32", "user",
		"user");
	for (size_t i = 0; i < ARRAY_SIZE(numbers); i++) {
		siginfo_t end = {};
		pid_t child;
		u64 ticks;

		signal(numbers[i], SIG_DFL);
		child = start(LONG_JOB, "cpu");
		wait_until(temporary_file_exists());
		ticks = kernel_ticks(child);
		wait_until(kernel_ticks(child) > ticks + second / 4);

		must(kill(child, numbers[i]));
		ticks = kernel_ticks(child);
		wait_until(!waitid(P_PID, child, &end,
				   WEXITED | WNOHANG | WNOWAIT) &&
			   (end.si_pid ||
			    kernel_ticks(child) > ticks + second));
		if (!end.si_pid)
			must(kill(child, SIGKILL));
		must(waitpid(child, NULL, 0));

		assert_int_equal(end.si_status, numbers[i]);
		assert_false(temporary_file_exists());
	}
}

static int reset_machine(void **state)
{
	machine_reset();
	return 0;
}

static void info_shows_the_node_and_its_counters(void **state)
{
	u64 jobs, resets, fallbacks;

	assert_int_equal(command("info", "auto"), 0);
	assert_non_null(strstr(file_read("stdout"), "node: /dev/"));
	assert_non_null(strstr(file_read("stdout"), "accel: up"));
	assert_non_null(strstr(file_read("stdout"), "cpu: up"));
	jobs = file_number("stdout", "accel_jobs:");
	resets = file_number("stdout", "resets:");
	fallbacks = file_number("stdout", "fallbacks:");

	control_set("fault", 1);
	assert_int_equal(command("orient - -" RAW, "accel"), 1);
	runs_on("orient - -" RAW, "accel", "accel");
	assert_int_equal(command("info", "auto"), 0);
	assert_int_equal(file_number("stdout", "accel_jobs:"), jobs + FRAMES);
	assert_int_equal(file_number("stdout", "resets:"), resets + 1);
	assert_int_equal(file_number("stdout", "fallbacks:"), fallbacks);
}

int main(void)
{
	static const struct CMUnitTest tests[] = {
		cmocka_unit_test(resize_agrees),
		cmocka_unit_test(pool_agrees),
		cmocka_unit_test(border_agrees),
		cmocka_unit_test(orient_and_rotl_agree),
		cmocka_unit_test(warp_and_blur_agree),
		cmocka_unit_test(planar_arrays_agree),
		cmocka_unit_test(a_ppm_is_read),
		cmocka_unit_test(streams_agree),
		cmocka_unit_test(auto_takes_the_accelerator_and_survives_it),
		cmocka_unit_test(info_shows_the_node_and_its_counters),
		cmocka_unit_test_teardown(auto_gets_past_the_allowance,
					  reset_machine),
		cmocka_unit_test_teardown(a_signal_ends_a_cpu_job_cleanly,
					  reset_machine),
	};

	return cmocka_run_group_tests(tests, make_inputs, remove_files);
}
