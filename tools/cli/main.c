// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/failure.h"
#include "options/request.h"

/*
 * Keeps a file or the node from taking the number of a closed standard stream.
 * Each placeholder is opened in the other direction, so that using it still fails.
 */
static int hold_standard_streams(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 &&
		    open("/dev/null", fd ? O_RDONLY : O_WRONLY) < 0)
			return about("/dev/null", fail_errno());
	return 0;
}

static int run_command(const struct request *request)
{
	const struct value *options = request->options;
	struct tinycv_open_opts opts = {
		.sz = sizeof(opts),
		.node = options[OPT_NODE].text,
		.engine = options[OPT_ENGINE].number,
		.threads = options[OPT_THREADS].number,
	};
	struct tinycv *ctx;
	int err;

	/* The library would let it win over --engine auto. */
	if (options[OPT_ENGINE].given)
		unsetenv("TINYCV_ENGINE");

	mute_warnings(options[OPT_QUIET].given);
	if (tinycv_open(&ctx, &opts))
		return fail_library();
	if (request->command == COMMAND_INFO)
		err = show_info(ctx);
	else if (request->command == COMMAND_SELFTEST)
		err = selftest(ctx, request);
	else
		err = process(ctx, request);
	tinycv_close(ctx);
	return err;
}

static int serve(const struct request *request)
{
	int err = 0;

	if (request->options[OPT_HELP].given)
		print_help(request);
	else if (request->options[OPT_VERSION].given)
		printf("tinycv %s\n", tinycv_version());
	else
		err = run_command(request);

	if (!err && (fflush(stdout) || ferror(stdout)))
		return about("standard output", fail_errno());
	return err;
}

int main(int argc, char **argv)
{
	struct request request;
	int err;

	/* Writes then fail, with a message and no temporary file left. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);

	err = parse_request(argc - 1, argv + 1, &request);
	if (!err)
		err = hold_standard_streams() ?: serve(&request);
	if (err)
		fprintf(stderr, "tinycv: %s\n", failure_message());

	if (err == MISUSED)
		fprintf(stderr, "Try 'tinycv %s%s--help'.\n",
			request.name ?: "", request.name ? " " : "");
	tinycv_recipe_destroy(request.recipe);
	return -err;
}
