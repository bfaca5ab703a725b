// SPDX-License-Identifier: MIT
#include "format.h"
#include "request.h"

static const char files[] =
	"IN goes by its content; 'tinycv info' lists the formats.\n"
	"OUT is " OUTPUT_NAMES ", or for bare elements " BARE_NAMES ".\n"
	"A - is standard input or output. For WxH and T,R,B,L one number will do.\n";

static void print_overview(void)
{
	printf("Usage: tinycv SUBCOMMAND [IN OUT] [OPTION...]\n"
	       "       tinycv --help | --version\n\n"
	       "Image and tensor operations that give the same bytes on the\n"
	       "accelerator, in the driver and in this process.\n\n");
	for (int i = 0; i < COMMAND_COUNT; i++)
		printf("  %-10s %s\n", command_infos[i].name,
		       command_infos[i].summary);

	printf("\n%s\nExamples:\n", files);
	for (int i = COMMAND_RESIZE; i <= COMMAND_LETTERBOX; i++)
		printf("  tinycv %s %s\n", command_infos[i].name,
		       command_infos[i].example);

	printf("\nExit status: 0; 1 for a bad file or a refused or failed job; 2 for wrong usage.\n"
	       "See 'tinycv SUBCOMMAND --help' for options, --engine among them, and tinycv(1).\n");
}

static void print_option(const char *before, const struct option_info *option)
{
	const char *form = option_form(option);

	printf("%s--%s%s%s", before, option->name, *form ? " " : "", form);
}

void print_help(enum command command)
{
	const struct command_info *info;

	if (command == COMMAND_COUNT) {
		print_overview();
		return;
	}

	info = &command_infos[command];
	printf("Usage: tinycv %s%s", info->name,
	       takes_files(command) ? " IN OUT" : "");
	for (int i = 0; i < OPT_COUNT; i++)
		if (option_infos[i].required & 1U << command)
			print_option(" ", &option_infos[i]);
	printf(" [OPTION...]\n\n%s.\n\n", info->summary);

	for (int i = 0; i < OPT_COUNT; i++) {
		if (option_infos[i].commands & 1U << command) {
			print_option("  ", &option_infos[i]);
			printf("\n        %s\n", option_infos[i].help);
		}
	}

	if (takes_files(command))
		printf("\n%s\nExample:\n  tinycv %s %s\n", files, info->name,
		       info->example);
}
