/* SPDX-License-Identifier: GPL-2.0-only OR MIT */
/* Writes the sections of one command. It never reads them: they may be uncached. */
#ifndef TINYCV_COMMAND_H
#define TINYCV_COMMAND_H

#include <asm/byteorder.h>

#include "base.h"
#include "tinycv_hw.h"

#define TINYCV_WORDS(object) (sizeof(object) / sizeof(__le32))

/* @used counts the command's first word, which is written last. */
struct tinycv_writer {
	struct tinycv_hw_command *command;
	u32 used;
};

static inline u32 tinycv_writer_room(const struct tinycv_writer *writer)
{
	return TINYCV_HW_MAX_WORDS - writer->used;
}

/* Returns where its @count words go. @fields are its table, and any others. */
static inline __le32 *tinycv_open_section(struct tinycv_writer *writer,
					  u32 fields, u32 count)
{
	__le32 *words = writer->command->words + writer->used;

	*words = __cpu_to_le32(fields |
			       TINYCV_PUT(TINYCV_HW_SECTION_COUNT, count));
	writer->used += 1 + count;
	return words + 1;
}

/* Loads the start of an &enum tinycv_hw_table, unless @count is 0. */
static inline void tinycv_write_table(struct tinycv_writer *writer, u32 table,
				      const void *words, u32 count)
{
	u32 fields = TINYCV_PUT(TINYCV_HW_SECTION_TARGET, table);

	if (count)
		memcpy(tinycv_open_section(writer, fields, count), words,
		       count * sizeof(__le32));
}

static inline void tinycv_end_command(struct tinycv_writer *writer, u32 flags)
{
	flags |= TINYCV_PUT(TINYCV_HW_COMMAND_WORDS, writer->used);
	writer->command->words[0] = __cpu_to_le32(flags);
}

#endif /* TINYCV_COMMAND_H */
