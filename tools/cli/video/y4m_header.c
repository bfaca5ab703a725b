// SPDX-License-Identifier: MIT
/*
 * A Y4M stream starts with a line such as "YUV4MPEG2 W640 H480 F30:1 C420jpeg".
 * FFmpeg refuses one of 96 bytes, and lets a size wrap around at 32 bits.
 */
#include <ctype.h>
#include <stdlib.h>

#include "common/failure.h"
#include "files/y4m.h"
#include "video.h"

#define MAGIC "YUV4MPEG2 "
#define RANGE_WORD "XCOLORRANGE="

static int read_line(FILE *file, char *line, size_t size)
{
	for (size_t i = 0; i < size; i++) {
		if (read_exactly(file, &line[i], 1, "the header"))
			return FAILED;
		if (line[i] == '\n') {
			line[i] = '\0';
			return 0;
		}
	}
	return fail("malformed header: more than %zu bytes", size);
}

static int parse_length(const char *word, uint64_t *length)
{
	char *end;

	*length = strtoull(word + 1, &end, 10);
	if (!isdigit((unsigned char)word[1]) || *end)
		return fail("malformed header at \"%.16s\"", word);
	return 0;
}

/* Returns whether FFmpeg needs the word, or a failure. */
static int check_word(const char *word, bool fields_given, struct shape *shape)
{
	switch (*word) {
	case 'W':
		return parse_length(word, &shape->width) ?: 1;
	case 'H':
		return parse_length(word, &shape->height) ?: 1;
	case 'I':
		if (word[1] == 'm' && !fields_given)
			return fail("mixed interlacing: give --in-fields");
		return word[1] == 't' || word[1] == 'b';
	default:
		return *word == 'A' || *word == 'C' ||
		       !strncmp(word, RANGE_WORD, strlen(RANGE_WORD));
	}
}

/* A rate is only passed on, so one that makes no sense counts as none. */
static struct size parse_rate(const char *text)
{
	char *end;
	unsigned long frames = strtoul(text, &end, 10);
	unsigned long seconds = *end == ':' ? strtoul(end + 1, NULL, 10) : 0;

	if (frames > INT32_MAX || seconds > INT32_MAX)
		return (struct size){};
	return (struct size){ frames, seconds };
}

int y4m_read_header(FILE *file, const struct value *options,
		    const struct tinycv_limits *limits,
		    struct y4m_header *header)
{
	struct shape shape = shape_of_image(0, 0, RGB_CHANNELS, TINYCV_TYPE_U8);
	char line[Y4M_MAX_LINE], *rest = line,
				 *end = stpcpy(header->text, MAGIC);

	if (read_magic(file, MAGIC, strlen(MAGIC), "Y4M") ||
	    read_line(file, line, sizeof(line)))
		return FAILED;

	while (rest) {
		const char *word = strsep(&rest, " ");
		int needed =
			check_word(word, options[OPT_IN_FIELDS].given, &shape);

		if (needed < 0)
			return needed;
		if (*word == 'F')
			header->rate = parse_rate(word + 1);
		header->bt709 |= !strcmp(word, Y4M_BT709_WORD);
		if (needed)
			end = stpcpy(stpcpy(end, word), " ");
	}
	end[-1] = '\n';
	return shape_check(&shape, limits);
}
