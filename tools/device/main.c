// SPDX-License-Identifier: MIT
#include <err.h>
#include <fcntl.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "guest.h"

#define EXIT_USAGE 2

static const char usage[] =
	"Usage: tinycv-device --socket PATH --ram FILE\n"
	"         --region ADDRESS:FILE_OFFSET:SIZE... [--control FOLDER]\n"
	"\n"
	"Simulates the accelerator for one QEMU guest, whose RAM is FILE and\n"
	"whose ivshmem-doorbell device connects to PATH. Each region says where\n"
	"a part of FILE lies in the guest. Files in FOLDER inject faults.\n"
	"Prints \"ready\" once QEMU can be started.\n";

struct paths {
	const char *socket;
	const char *ram;
};

static void parse_option(struct guest *guest, struct paths *paths, int option)
{
	switch (option) {
	case 's':
		paths->socket = optarg;
		break;
	case 'm':
		paths->ram = optarg;
		break;
	case 'r':
		errno = -ram_add_region(&guest->ram, optarg);
		if (errno)
			err(EXIT_USAGE, "--region %s", optarg);
		break;
	case 'c':
		guest->control = open(optarg, O_PATH | O_DIRECTORY | O_CLOEXEC);
		if (guest->control < 0)
			err(EXIT_FAILURE, "%s", optarg);
		break;
	case 'h':
		fputs(usage, stdout);
		exit(EXIT_SUCCESS);
	default:
		exit(EXIT_USAGE);
	}
}

int main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "socket", required_argument, NULL, 's' },
		{ "ram", required_argument, NULL, 'm' },
		{ "region", required_argument, NULL, 'r' },
		{ "control", required_argument, NULL, 'c' },
		{ "help", no_argument, NULL, 'h' },
		{}
	};
	struct guest guest = { .control = -1 };
	struct paths paths = {};
	int option;

	while ((option = getopt_long(argc, argv, "h", options, NULL)) != -1)
		parse_option(&guest, &paths, option);
	if (!paths.socket || !paths.ram || !guest.ram.count || optind < argc) {
		fputs(usage, stderr);
		return EXIT_USAGE;
	}

	errno = -ram_map(&guest.ram, paths.ram);
	if (errno)
		err(EXIT_FAILURE, "%s", paths.ram);

	ivshmem_listen(&guest.link, paths.socket);
	puts("ready");
	fflush(stdout);
	device_serve(&guest);
	return EXIT_SUCCESS;
}
