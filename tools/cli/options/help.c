// SPDX-License-Identifier: MIT
#include "common/failure.h"
#include "files/format.h"
#include "request.h"

#define EXAMPLES_IN_OVERVIEW 4

static const char files[] =
	"IN goes by its content; 'tinycv info' lists the formats.\n"
	"OUT is " OUTPUT_NAMES ", or for bare elements " BARE_NAMES ".\n"
	"A - is standard input or output. For WxH and T,R,B,L one number will do.\n";

static const struct topic {
	const char *name;
	const char *summary;
	const char *example;
} topics[] = {
	{ "resize", "Scale an image, or a part of it",
	  "photo.jpg small.png --size 320x240 --filter area" },
	{ "pool", "Reduce windows to their maximum, mean or root mean square",
	  "in.npy out.npy --op max --kernel 3x3 --stride 2x2" },
	{ "border", "Surround an image",
	  "photo.jpg framed.png --pad 8,8,8,8 --value 255,0,0" },
	{ "letterbox",
	  "Crop, rotate, scale and place a frame, as a model's input",
	  "photo.jpg in.npy --size 640x640 --planar --rescale 1/255" },
	{ "orient", "Rotate, then flip, then transpose",
	  "photo.jpg rotated.png --rotate 90" },
	{ "rotl", "Rotate the bits of each element to the left",
	  "sensor.npy aligned.npy --bits 4" },
	{ "warp", "Apply an affine or a perspective transform",
	  "photo.jpg face.png --size 112x112 --transform 0.5,0.1,-40,-0.1,0.5,-8" },
	{ "remap", "Take each pixel from where a map says",
	  "photo.jpg flat.png --map map.npy" },
	{ "undistort", "Undo the distortion of a lens",
	  "wide.jpg flat.png --camera 900,900,960,540 --distortion -0.3,0.1,0,0" },
	{ "blur", "Apply a Gaussian filter",
	  "photo.jpg soft.png --kernel 5x5 --sigma 1.2" },
	{ "info", "Show the node, engines, limits and counters", NULL },
	{ "selftest", "Check and time each engine with each kind of memory",
	  NULL },
};

static void print_overview(void)
{
	printf("Usage: tinycv SUBCOMMAND [IN OUT] [OPTION...]\n"
	       "       tinycv --help | --version\n\n"
	       "Image and tensor operations that give the same bytes on the\n"
	       "accelerator, in the driver and in this process.\n\n");
	for (size_t i = 0; i < ARRAY_SIZE(topics); i++)
		printf("  %-10s %s\n", topics[i].name, topics[i].summary);

	printf("\n%s\nExamples:\n", files);
	for (int i = 0; i < EXAMPLES_IN_OVERVIEW; i++)
		printf("  tinycv %s %s\n", topics[i].name, topics[i].example);

	printf("\nExit status: 0; 1 for a bad file or a refused or failed job; 2 for wrong usage.\n"
	       "See 'tinycv SUBCOMMAND --help' for options, --engine among them, and tinycv(1).\n");
}

static const char *form_of(const struct tinycv_option *option)
{
	return option->kind == TINYCV_OPTION_FLAG ? "" :
						    tinycv_option_form(option);
}

static void print_option(const char *name, const char *form, const char *help)
{
	printf("  --%s%s%s\n        %s\n", name, *form ? " " : "", form, help);
}

static void print_options(enum command command, uint32_t op_bit)
{
	const struct tinycv_option *option;

	for (uint32_t i = 0; (option = tinycv_option_at(i)); i++)
		if (option->ops & op_bit)
			print_option(option->name, form_of(option),
				     option->help);
	if (op_bit == 1U << TINYCV_OP_LETTERBOX)
		print_option("step1.OPTION", "VALUE",
			     "Of an earlier letterbox; also step2 and step3.");

	for (int i = 0; i < OPT_COUNT; i++) {
		const struct option_info *own = &option_infos[i];

		option = tinycv_option_find(TINYCV_ANY_OP, own->name);
		/* A recipe's own --rotate has been printed. */
		if (i == OPT_ROTATE && option->ops & op_bit)
			continue;
		if (own->commands & 1U << command)
			print_option(own->name, own->form ?: form_of(option),
				     own->help ?: option->help);
	}
}

void print_help(const struct request *request)
{
	uint32_t op_bit = (request->command == COMMAND_JOB) << request->op;
	const struct tinycv_option *option;
	struct topic topic = {};

	if (!request->name) {
		print_overview();
		return;
	}

	for (size_t i = 0; i < ARRAY_SIZE(topics); i++)
		if (!strcmp(topics[i].name, request->name))
			topic = topics[i];

	printf("Usage: tinycv %s%s", request->name, op_bit ? " IN OUT" : "");
	for (uint32_t i = 0; (option = tinycv_option_at(i)); i++)
		if (option->required & op_bit)
			printf(" --%s %s", option->name, form_of(option));
	printf(" [OPTION...]\n\n");
	if (topic.summary)
		printf("%s.\n\n", topic.summary);

	print_options(request->command, op_bit);
	if (topic.example)
		printf("\n%s\nExample:\n  tinycv %s %s\n", files, topic.name,
		       topic.example);
}
