// SPDX-License-Identifier: GPL-2.0-only OR MIT
/* What all kinds of source share. */
#include "source.h"

static const struct tcv_source_kind *const kinds[] = {
	&tcv_packed_source,
	&tcv_yuv_source,
};

u64 tcv_source_formats(void)
{
	u64 formats = 0;

	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		formats |= kinds[i]->formats;
	return formats;
}

void tcv_source_describe(struct tcv_source *source,
			 const struct drm_tinycv_image *image,
			 const struct drm_tinycv_rect *crop, bool blue_first)
{
	const struct tcv_source_kind *const *kind = kinds;

	while (kind < kinds + ARRAY_SIZE(kinds) - 1 &&
	       !((*kind)->formats & BIT_ULL(image->format)))
		kind++;
	*source =
		(struct tcv_source){ .kind = *kind, .blue_first = blue_first };
	source->kind->describe(source, image, crop);
}

void tcv_selection_carve(struct tcv_selection *selection,
			 const struct tcv_source *source, u32 count, u64 *arena)
{
	selection->columns = tcv_carve(arena, count * sizeof(u32));
	for (u32 i = 0; i < source->grid_count; i++)
		tcv_gather_carve(&selection->gathers[i], &source->grids[i],
				 count, arena);
}

void tcv_source_select(const struct tcv_source *source,
		       struct tcv_selection *selection, u32 count)
{
	selection->count = count;
	for (u32 i = 0; source->left && i < count; i++)
		selection->columns[i] += source->left;
	for (u32 i = 0; i < source->grid_count; i++)
		tcv_gather_plan(&selection->gathers[i], source->kernels,
				selection->columns, count);
}

void tcv_reader_carve(struct tcv_reader *reader,
		      const struct tcv_source *source, u32 count, u64 *arena)
{
	reader->source = source;
	if (source->direct)
		return;

	for (u32 i = 0; i < source->component_count; i++)
		reader->lines[i] = tcv_carve(arena, count + TCV_GATHER_SLACK);
	for (u32 i = 0; i < source->planes; i++)
		reader->planes[i] = tcv_carve(arena, count);
}

void tcv_reader_start(struct tcv_reader *reader, const struct tcv_band *band)
{
	const struct tcv_source *source = reader->source;

	reader->held.selection = NULL;
	for (u32 i = 0; i < source->component_count; i++) {
		const struct tcv_component *component = &source->components[i];

		reader->first[i] =
			band->src[component->plane] + component->offset;
	}
}

void tcv_source_read_packed(struct tcv_reader *reader,
			    const struct tcv_span *span, u8 *out)
{
	const struct tcv_source *source = reader->source;

	tcv_source_read(reader, span, reader->planes);
	source->kernels->merge(reader->planes, source->planes, out,
			       span->count);
}
