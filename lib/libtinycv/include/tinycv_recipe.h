/* SPDX-License-Identifier: MIT */
/* Recipes, and the names and refusals that a front end needs. */
#ifndef TINYCV_RECIPE_H
#define TINYCV_RECIPE_H

#include <tinycv.h>

#ifdef __cplusplus
extern "C" {
#endif

struct tinycv_recipe;

/* For tinycv_recipe_load(): the file's own operation, or else letterbox. */
#define TINYCV_ANY_OP (-1)

/* The most bytes in a recipe file. */
#define TINYCV_RECIPE_MAX_BYTES 65536

/**
 * tinycv_recipe_create() - Make a recipe whose options have their defaults
 * @op: Its operation.
 * @recipe: Receives it, or NULL on failure.
 *
 * A recipe holds an operation's options by name, and no frame. Threads may share
 * one while none of them changes it.
 *
 * Return: 0, -EINVAL or -ENOMEM.
 */
int tinycv_recipe_create(enum tinycv_op op, struct tinycv_recipe **recipe);

/**
 * tinycv_recipe_load() - Read a recipe file
 * @path: The file.
 * @op: The &enum tinycv_op that it has to be for, or TINYCV_ANY_OP.
 * @recipe: Receives it, or NULL on failure.
 *
 * The file may leave out required options, for the caller to set.
 *
 * Return: 0; -EINVAL, -E2BIG or -EOPNOTSUPP for a refusal, which names the line;
 * or why the file could not be read.
 */
int tinycv_recipe_load(const char *path, int op, struct tinycv_recipe **recipe);

/**
 * tinycv_recipe_parse() - Read a recipe file that is in memory
 * @text: Its contents.
 * @size: Their length.
 * @op: The &enum tinycv_op that it has to be for, or TINYCV_ANY_OP.
 * @recipe: Receives it, or NULL on failure.
 *
 * Return: As tinycv_recipe_load().
 */
int tinycv_recipe_parse(const char *text, size_t size, int op,
			struct tinycv_recipe **recipe);

/**
 * tinycv_recipe_text() - Make the text of a recipe file
 * @recipe: The recipe. It has to pass tinycv_recipe_check().
 * @text: Receives a string that states every option, for the caller to free().
 */
int tinycv_recipe_text(const struct tinycv_recipe *recipe, char **text);

/**
 * tinycv_recipe_copy() - Duplicate a recipe
 * @recipe: The recipe.
 * @copy: Receives another with the same options, or NULL on failure.
 *
 * Return: 0 or -ENOMEM.
 */
int tinycv_recipe_copy(const struct tinycv_recipe *recipe,
		       struct tinycv_recipe **copy);

/**
 * tinycv_recipe_destroy() - Release a recipe
 * @recipe: The recipe, or NULL. Batches that it was added to do not need it.
 */
void tinycv_recipe_destroy(struct tinycv_recipe *recipe);

#define TINYCV_MAX_NUMBERS 16

/**
 * struct tinycv_value - The value of an option, as numbers
 * @count: How many; 0 for none.
 * @reserved: Zero.
 * @at: A flag is 0 or 1, and a choice its &tinycv_choice.value. A size is width
 *	and height, and a rectangle x, y, width and height. Where one number
 *	stands for several, the library repeats it in what it returns.
 */
struct tinycv_value {
	uint32_t count;
	uint32_t reserved;
	double at[TINYCV_MAX_NUMBERS];
};

/**
 * tinycv_recipe_set() - Set an option from text
 * @recipe: The recipe. A refusal leaves it as it was.
 * @name: The option, such as "short-side". Letter case does not matter, and _
 *	may stand for -. "step1.size" is an option of a letterbox's first step.
 * @text: The value as a recipe file has it. NULL gives the default. So does
 *	"none", except that for "background" it is a value, whose number is -1.
 *
 * Return: 0; -EINVAL; -E2BIG for a value past a limit of the library.
 */
int tinycv_recipe_set(struct tinycv_recipe *recipe, const char *name,
		      const char *text);

/**
 * tinycv_recipe_set_value() - Set an option from numbers
 * @recipe: The recipe. A refusal leaves it as it was.
 * @name: The option.
 * @value: The numbers. With none, the option gets its default.
 *
 * Return: As tinycv_recipe_set().
 */
int tinycv_recipe_set_value(struct tinycv_recipe *recipe, const char *name,
			    const struct tinycv_value *value);

/**
 * tinycv_recipe_set_map() - Set the option "map" of a remap
 * @recipe: The recipe. It and its copies keep the map for as long as they need it.
 * @map: The map, or NULL for none.
 *
 * A recipe file holds no map, so set it again after loading one.
 *
 * Return: 0, or -EINVAL if the operation has no such option.
 */
int tinycv_recipe_set_map(struct tinycv_recipe *recipe,
			  const struct tinycv_map *map);

/**
 * tinycv_recipe_get_map() - Read the option "map"
 * @recipe: The recipe; not NULL.
 *
 * Return: Its map, which lasts for as long as the recipe has it; or NULL.
 */
const struct tinycv_map *
tinycv_recipe_get_map(const struct tinycv_recipe *recipe);

/**
 * tinycv_recipe_get() - Read an option
 * @recipe: The recipe.
 * @name: The option.
 * @value: Receives what is in force, which may be the default, or no numbers.
 *	For "let", that is how many names it defines, and for "map" its size.
 *
 * Return: 0, or -EINVAL if the operation has no such option.
 */
int tinycv_recipe_get(const struct tinycv_recipe *recipe, const char *name,
		      struct tinycv_value *value);

/**
 * tinycv_recipe_check() - Check that the options are complete and go together
 * @recipe: The recipe. The calls that write or apply one check this too.
 *
 * Return: 0 or -EINVAL.
 */
int tinycv_recipe_check(const struct tinycv_recipe *recipe);

/* It converts a source of any format. Otherwise channels are taken as they are. */
#define TINYCV_RECIPE_CONVERTS (1U << 0)
/* It takes 1, 3 or 4 channels with no format as gray, RGB or RGBA, and no others. */
#define TINYCV_RECIPE_COLOURS (1U << 1)
/* It treats channels differently, so it cannot run on each one alone. */
#define TINYCV_RECIPE_PER_CHANNEL (1U << 2)
/* It asks for CxHxW, which the format of a gray output cannot tell. */
#define TINYCV_RECIPE_PLANAR (1U << 3)
/* Its destination is its source. */
#define TINYCV_RECIPE_IN_PLACE (1U << 4)
/* It is a letterbox, warp, remap or undistort, whose destination has its own type. */
#define TINYCV_RECIPE_TENSOR (1U << 5)
/* It drops alpha and has a background, so pictures need tinycv_recipe_flatten(). */
#define TINYCV_RECIPE_FLATTENS (1U << 6)
/* It makes tiles, patches or padded pixels, whose shape tinycv_recipe_tensor() has. */
#define TINYCV_RECIPE_SHAPES (1U << 7)
/* Its formulas give the size of its output, so it needs no "size". */
#define TINYCV_RECIPE_SIZES (1U << 8)

/**
 * struct tinycv_recipe_info - What a recipe asks of its images
 * @op: Its &enum tinycv_op.
 * @flags: The TINYCV_RECIPE flags.
 * @types: Bit n is set if its source may have &enum tinycv_type n.
 * @reserved: Zero.
 */
struct tinycv_recipe_info {
	uint32_t op;
	uint32_t flags;
	uint32_t types;
	uint32_t reserved[5];
};

/**
 * tinycv_describe_recipe() - Ask what a recipe asks of its images
 * @recipe: The recipe; not NULL.
 *
 * Return: The answer.
 */
struct tinycv_recipe_info
tinycv_describe_recipe(const struct tinycv_recipe *recipe);

/**
 * tinycv_recipe_flatten() - Show a picture over the recipe's background
 * @recipe: The recipe.
 * @picture: u8 or u16 behind a pointer, with alpha that is not premultiplied.
 *	It is changed in place and becomes opaque, if it is RGBA or has four
 *	channels with no format, and the recipe has TINYCV_RECIPE_FLATTENS.
 *
 * Call this for a decoded picture, before the recipe is applied. The fourth byte
 * of a camera's pixels is often padding, so applying a recipe only drops it.
 *
 * Return: 0 or -EINVAL.
 */
int tinycv_recipe_flatten(const struct tinycv_recipe *recipe,
			  const struct tinycv_image *picture);

/**
 * tinycv_recipe_output() - What a frame becomes
 * @recipe: The recipe.
 * @src: The frame. Its memory is not looked at.
 * @dst: Receives the result's description, packed and with no memory.
 *	tinycv_image_size() tells how much it needs.
 *
 * Return: 0, or as tinycv_resize() for a refusal.
 */
int tinycv_recipe_output(const struct tinycv_recipe *recipe,
			 const struct tinycv_image *src,
			 struct tinycv_image *dst);

/**
 * tinycv_recipe_reduce() - How small a picture may be decoded
 * @recipe: The recipe. Without "fast-decode", the divisor is 1.
 * @picture: The picture at its full size, upright. Its memory is not looked at.
 * @flips: TINYCV_ORIENT_FLIP_H if its left edge is stored last, and
 *	TINYCV_ORIENT_FLIP_V if its top edge is. The pixels there may be partial.
 * @divisor: Receives 1, 2, 4 or 8. Decode at that fraction of each side, rounded
 *	up, as libjpeg does, and then turn the result upright.
 * @reduced: Receives the recipe to apply to that, for the caller to destroy; or
 *	NULL if the divisor is 1. May be NULL.
 *
 * The divisor is the largest that leaves the crop as many pixels as it is scaled
 * to, and moves nothing by more than a quarter of an output pixel. @reduced makes
 * a result of the same shape and placing. For the geometry, ask @recipe about
 * @picture.
 *
 * Return: As tinycv_recipe_output().
 */
int tinycv_recipe_reduce(const struct tinycv_recipe *recipe,
			 const struct tinycv_image *picture, uint32_t flips,
			 uint32_t *divisor, struct tinycv_recipe **reduced);

/**
 * enum tinycv_overview - Where the whole picture lies among its tiles
 * @TINYCV_OVERVIEW_NONE: It is not there.
 * @TINYCV_OVERVIEW_FIRST: Before them.
 * @TINYCV_OVERVIEW_LAST: After them.
 */
enum tinycv_overview {
	TINYCV_OVERVIEW_NONE = 0,
	TINYCV_OVERVIEW_FIRST = 1,
	TINYCV_OVERVIEW_LAST = 2
};

#define TINYCV_MAX_RANK 6

/**
 * struct tinycv_tensor_info - The tensor of one frame, and what a model needs with it
 * @rank: Entries of @shape.
 * @shape: Outermost first. With tiles it starts with their number, the overview
 *	included. Then come H, W, C; or C, H, W; or patches and their length.
 * @width: Of the canvas, which is all the tiles together, in pixels.
 * @height: Of the canvas.
 * @valid: The part of the canvas that is not bars.
 * @tiles_x: Tiles across; 1 if there are none. They come row by row.
 * @tiles_y: Tiles down.
 * @overview: One of &enum tinycv_overview.
 * @patches_x: Patches across a tile, or the canvas; 0 if there are none.
 * @patches_y: Patches down. Any beyond this grid are zeros.
 * @reserved: Zero.
 */
struct tinycv_tensor_info {
	uint32_t rank;
	uint32_t shape[TINYCV_MAX_RANK];
	uint32_t width;
	uint32_t height;
	struct tinycv_rect valid;
	uint32_t tiles_x;
	uint32_t tiles_y;
	uint32_t overview;
	uint32_t patches_x;
	uint32_t patches_y;
	uint32_t reserved[6];
};

/**
 * tinycv_recipe_tensor() - The shape of the tensor that a frame becomes
 * @recipe: A letterbox's recipe.
 * @src: The frame. Its memory is not looked at.
 * @info: Receives the answer, which describes packed memory.
 *
 * Return: As tinycv_recipe_output().
 */
int tinycv_recipe_tensor(const struct tinycv_recipe *recipe,
			 const struct tinycv_image *src,
			 struct tinycv_tensor_info *info);

/* For tinycv_recipe_geometry(): the canvas, as tinycv_recipe_run() gives it. */
#define TINYCV_ALL_TILES 0xffffffffU

/**
 * tinycv_recipe_geometry() - How one tile of a tensor relates to its frame
 * @recipe: A letterbox's recipe.
 * @src: The frame. Its memory is not looked at.
 * @index: Of the tile or the overview in the tensor, or TINYCV_ALL_TILES.
 * @geometry: Receives the answer, which leads back through every step. Its crop is
 *	that of the first step, and its content that of the last.
 *
 * Return: As tinycv_recipe_output().
 */
int tinycv_recipe_geometry(const struct tinycv_recipe *recipe,
			   const struct tinycv_image *src, uint32_t index,
			   struct tinycv_geometry *geometry);

/**
 * tinycv_recipe_view() - As tinycv_recipe_geometry(), for a view
 * @recipe: The recipe of a letterbox, a warp or an undistort.
 * @src: The frame. Its memory is not looked at.
 * @index: Of the tile or the overview in the tensor, or TINYCV_ALL_TILES.
 * @view: Receives the answer.
 *
 * Return: As tinycv_recipe_output().
 */
int tinycv_recipe_view(const struct tinycv_recipe *recipe,
		       const struct tinycv_image *src, uint32_t index,
		       struct tinycv_view *view);

/**
 * tinycv_recipe_crop_view() - The view of one crop of tinycv_recipe_crops()
 * @recipe: The recipe.
 * @src: The frame. Its memory is not looked at.
 * @crop: The crop.
 * @view: Receives the answer.
 *
 * Return: As tinycv_recipe_output(), or as the status of @crop.
 */
int tinycv_recipe_crop_view(const struct tinycv_recipe *recipe,
			    const struct tinycv_image *src,
			    const struct tinycv_crop *crop,
			    struct tinycv_view *view);

/**
 * tinycv_recipe_tiles() - tinycv_recipe_geometry() for each image of a tensor
 * @recipe: A letterbox's recipe.
 * @src: The frame. Its memory is not looked at.
 * @geometries: Receives those of the first @count tiles, the overview included.
 * @count: At most as many as the tensor has.
 *
 * Return: As tinycv_recipe_output().
 */
int tinycv_recipe_tiles(const struct tinycv_recipe *recipe,
			const struct tinycv_image *src,
			struct tinycv_geometry *geometries, uint32_t count);

/**
 * tinycv_recipe_run() - Apply a recipe to a frame
 * @ctx: The context.
 * @recipe: The recipe.
 * @src: What is read.
 * @dst: What tinycv_recipe_output() gives, with memory and any strides. Where the
 *	call can write it, &tinycv_format_info.planar may replace its format.
 * @geometry: Receives that of a letterbox, or zeros. May be NULL.
 *
 * Return: As tinycv_resize().
 */
int tinycv_recipe_run(struct tinycv *ctx, const struct tinycv_recipe *recipe,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst,
		      struct tinycv_geometry *geometry);

/**
 * tinycv_batch_recipe() - Add a tinycv_recipe_run() to a batch
 * @batch: The batch.
 * @recipe: The recipe.
 * @src: What is read.
 * @dst: What is written.
 * @geometry: Receives that of a letterbox at once, or zeros. May be NULL.
 *
 * For tinycv_batch_rebind() this is one call, however many steps and tiles it has.
 * The batch keeps the pictures that pass between the steps.
 */
int tinycv_batch_recipe(struct tinycv_batch *batch,
			const struct tinycv_recipe *recipe,
			const struct tinycv_image *src,
			const struct tinycv_image *dst,
			struct tinycv_geometry *geometry);

/* If any crop is refused, so is the call, and nothing is written. */
#define TINYCV_CROPS_STRICT (1U << 0)

/**
 * tinycv_recipe_crops() - Apply a letterbox's recipe to many crops of a frame
 * @ctx: The context.
 * @recipe: The recipe, of one step, with no "crop", "multiple", "let", "tile",
 *	"patch-count" or "camera".
 * @src: One frame.
 * @dst: At least @count images, each as for tinycv_recipe_run().
 * @crops: The crops and their results, as in tinycv_letterbox_each().
 * @count: How many. Each 256 are a job.
 * @flags: TINYCV_CROPS_STRICT.
 *
 * Return: As tinycv_letterbox_each().
 */
int tinycv_recipe_crops(struct tinycv *ctx, const struct tinycv_recipe *recipe,
			const struct tinycv_image *src,
			const struct tinycv_image *dst,
			struct tinycv_crop *crops, size_t count,
			uint32_t flags);

/**
 * enum tinycv_option_kind - What an option takes
 * @TINYCV_OPTION_FLAG: true or false.
 * @TINYCV_OPTION_CHOICE: One of tinycv_option_choice().
 * @TINYCV_OPTION_INTEGERS: Whole numbers, with commas between.
 * @TINYCV_OPTION_REALS: Numbers or fractions such as 1/255, with commas between.
 * @TINYCV_OPTION_SIZE: WxH, or one number for both.
 * @TINYCV_OPTION_RECT: WxH+X+Y.
 * @TINYCV_OPTION_TEXT: Text that only tinycv_recipe_set() reads.
 * @TINYCV_OPTION_MAP: A map, which only tinycv_recipe_set_map() gives.
 */
enum tinycv_option_kind {
	TINYCV_OPTION_FLAG = 0,
	TINYCV_OPTION_CHOICE = 1,
	TINYCV_OPTION_INTEGERS = 2,
	TINYCV_OPTION_REALS = 3,
	TINYCV_OPTION_SIZE = 4,
	TINYCV_OPTION_RECT = 5,
	TINYCV_OPTION_TEXT = 6,
	TINYCV_OPTION_MAP = 7
};

/**
 * struct tinycv_option - An option, as the library's table has it
 * @name: Such as "short-side". Operations may each have their own of one name.
 * @help: One line.
 * @kind: One of &enum tinycv_option_kind.
 * @ops: Bit n is set if recipes of &enum tinycv_op n have it. With 0 it is for a
 *	front end's input or context, and tinycv_option_parse() reads it.
 * @required: The bits of @ops whose recipes cannot do without it.
 * @counts: Bit n is set if it takes n numbers.
 * @initial: Each number of its default; 0 if it has none.
 * @least: The smallest that a number, or a rectangle's side, may be.
 * @most: The largest.
 */
struct tinycv_option {
	const char *name;
	const char *help;
	uint32_t kind;
	uint32_t ops;
	uint32_t required;
	uint32_t counts;
	double initial;
	double least;
	double most;
};

/**
 * struct tinycv_choice - A word that an option takes
 * @name: The word.
 * @aliases: What other tools call it, up to a NULL.
 * @value: What it stands for: the library's enumerator where there is one.
 */
struct tinycv_choice {
	const char *name;
	const char *const *aliases;
	uint32_t value;
};

/**
 * tinycv_option_at() - List the options
 * @index: From 0. It may differ from one release to the next.
 *
 * Return: An option, or NULL past the last.
 */
const struct tinycv_option *tinycv_option_at(uint32_t index);

/**
 * tinycv_option_find() - Look an option up
 * @op: An &enum tinycv_op, or TINYCV_ANY_OP for the first of that name.
 * @name: As for tinycv_recipe_set().
 *
 * Return: The option of that operation's recipes, or NULL.
 */
const struct tinycv_option *tinycv_option_find(int op, const char *name);

/**
 * tinycv_option_choice() - List the words that an option takes
 * @option: One of the library's.
 * @index: From 0.
 *
 * Return: A choice, whose name is NULL past the last.
 */
struct tinycv_choice tinycv_option_choice(const struct tinycv_option *option,
					  uint32_t index);

/**
 * tinycv_option_form() - What an option's value looks like
 * @option: One of the library's.
 *
 * Return: Such as "WxH" or "max|avg|l2", until this thread's next call.
 */
const char *tinycv_option_form(const struct tinycv_option *option);

/**
 * tinycv_option_parse() - Read a value, whatever the locale
 * @option: One of the library's.
 * @text: As for tinycv_recipe_set().
 * @value: Receives the numbers.
 *
 * Return: As tinycv_recipe_set().
 */
int tinycv_option_parse(const struct tinycv_option *option, const char *text,
			struct tinycv_value *value);

/**
 * tinycv_option_check() - Check a value that is given as numbers
 * @option: One of the library's.
 * @value: The numbers. One that stands for several is repeated.
 *
 * Return: As tinycv_recipe_set().
 */
int tinycv_option_check(const struct tinycv_option *option,
			struct tinycv_value *value);

/**
 * tinycv_op_name() - Name an operation
 * @op: The operation.
 *
 * Return: Such as "resize"; NULL past the last.
 */
const char *tinycv_op_name(enum tinycv_op op);

/**
 * struct tinycv_type_info - An element type
 * @name: Such as "u8".
 * @size: Its bytes.
 * @kind: As in NumPy, 'u', 'i' or 'f': unsigned, signed or IEEE 754. bf16 is
 *	'V', since NumPy has no such type.
 */
struct tinycv_type_info {
	const char *name;
	uint32_t size;
	char kind;
};

/**
 * tinycv_describe_type() - Describe an element type
 * @type: One of &enum tinycv_type.
 *
 * Return: The description, whose name is NULL past the last type.
 */
struct tinycv_type_info tinycv_describe_type(uint32_t type);

#define TINYCV_FORMAT_IS_YUV (1U << 0)
#define TINYCV_FORMAT_HAS_ALPHA (1U << 1)
/* Resize, letterbox and warp read it. */
#define TINYCV_FORMAT_IS_SOURCE (1U << 2)
/* A resize writes it. */
#define TINYCV_FORMAT_IS_RESIZE_DST (1U << 3)

/**
 * struct tinycv_format_info - A pixel format
 * @name: Such as "nv12".
 * @aliases: What other tools call it, up to a NULL. GStreamer's name is among
 *	these or @name, in lower case.
 * @fourcc: DRM's code for it, or 0.
 * @flags: The TINYCV_FORMAT flags above.
 * @channels: Its components, alpha included.
 * @planes: Its planes.
 * @planar: The format with the same channels in a plane each, or 0.
 * @bytes: For each plane, the bytes in a block of pixels of @type.
 * @x_shift: For each plane, a block is 1 << this pixels wide.
 * @y_shift: For each plane, a block is 1 << this pixels high.
 * @type: u8, or the only type that the format has: u16 for gray16.
 * @reserved: Zero.
 */
struct tinycv_format_info {
	const char *name;
	const char *const *aliases;
	uint32_t fourcc;
	uint32_t flags;
	uint32_t channels;
	uint32_t planes;
	uint32_t planar;
	uint8_t bytes[TINYCV_MAX_PLANES];
	uint8_t x_shift[TINYCV_MAX_PLANES];
	uint8_t y_shift[TINYCV_MAX_PLANES];
	uint8_t type;
	uint8_t reserved[18];
};

/**
 * tinycv_describe_format() - Describe a pixel format
 * @format: One of &enum tinycv_format.
 *
 * Return: The description, whose name is NULL past the last format.
 */
struct tinycv_format_info tinycv_describe_format(uint32_t format);

/**
 * tinycv_raw_frame() - Lay a frame out as V4L2's single-planar formats are
 * @image: Has its size and format, and the first plane's stride or 0. Receives
 *	the offset and the stride of each plane, and the type that the format implies.
 * @rows: The rows that the first plane has room for; 0 for the height.
 * @size: Receives the bytes from one frame to the next.
 *
 * Return: 0, or -EINVAL, as for interlaced 4:2:0 whose last field would lack a
 * row of chroma.
 */
int tinycv_raw_frame(struct tinycv_image *image, uint32_t rows, uint64_t *size);

/**
 * tinycv_check_hwc() - Check that an array with no stated layout is HxWxC
 * @first: Its third dimension from the end.
 * @second: The next.
 * @third: The last.
 *
 * It is if @third is at most 4, or if @first equals @second. Otherwise it may as
 * well be CxHxW if @first is at most 4, or if the last two are at least as close
 * to a square as the first two.
 *
 * Return: 0, or -EINVAL with a refusal that asks for the option "layout".
 */
int tinycv_check_hwc(uint64_t first, uint64_t second, uint64_t third);

/**
 * enum tinycv_reason - What was wrong
 * @TINYCV_REASON_INVALID: The value is malformed, or has no meaning.
 * @TINYCV_REASON_TOO_SMALL: It is below the limit.
 * @TINYCV_REASON_TOO_LARGE: It is above the limit.
 * @TINYCV_REASON_MISMATCH: It has to equal the limit.
 * @TINYCV_REASON_UNSUPPORTED: The operation or the engine does not take it.
 * @TINYCV_REASON_UNKNOWN: There is no such option; the value is its name.
 * @TINYCV_REASON_MISSING: The option is required.
 * @TINYCV_REASON_CONFLICT: It does not go with the option that the limit names.
 * @TINYCV_REASON_MEMORY: The memory of an image will not do.
 */
enum tinycv_reason {
	TINYCV_REASON_INVALID = 1,
	TINYCV_REASON_TOO_SMALL = 2,
	TINYCV_REASON_TOO_LARGE = 3,
	TINYCV_REASON_MISMATCH = 4,
	TINYCV_REASON_UNSUPPORTED = 5,
	TINYCV_REASON_UNKNOWN = 6,
	TINYCV_REASON_MISSING = 7,
	TINYCV_REASON_CONFLICT = 8,
	TINYCV_REASON_MEMORY = 9
};

/**
 * struct tinycv_refusal - A refusal as data. Text that does not apply is empty.
 * @reason: One of &enum tinycv_reason.
 * @line: Of the recipe file, from 1; or 0.
 * @option: The option at fault, such as "crop".
 * @part: Which of its numbers, or what of an image, such as "width".
 * @member: The member of the call's structures, such as "opts.crop.width".
 * @value: What it held: a number, a choice's name, or the start of the text.
 * @limit: The bound that it broke.
 */
struct tinycv_refusal {
	uint32_t reason;
	uint32_t line;
	char option[32];
	char part[24];
	char member[48];
	char value[80];
	char limit[32];
};

/**
 * tinycv_last_refusal() - This thread's last failure as data
 *
 * Return: The refusal, which lasts as tinycv_last_error() does; NULL if the
 * failure was not about an option or a member.
 */
const struct tinycv_refusal *tinycv_last_refusal(void);

/**
 * enum tinycv_spelling - How a message names what is at fault
 * @TINYCV_SPELL_OPTIONS: As a recipe file does: short-side.
 * @TINYCV_SPELL_FLAGS: As a command line does: --short-side.
 * @TINYCV_SPELL_KEYWORDS: As a language's keywords: short_side.
 * @TINYCV_SPELL_MEMBERS: As C does, opts.short_side; or else as keywords.
 */
enum tinycv_spelling {
	TINYCV_SPELL_OPTIONS = 0,
	TINYCV_SPELL_FLAGS = 1,
	TINYCV_SPELL_KEYWORDS = 2,
	TINYCV_SPELL_MEMBERS = 3
};

/**
 * tinycv_last_error_as() - tinycv_last_error() in a front end's spelling
 * @spelling: The spelling. tinycv_last_error() itself names options after a call
 *	on a recipe, and otherwise members.
 *
 * Return: The message, until this thread's next call.
 */
const char *tinycv_last_error_as(enum tinycv_spelling spelling);

#ifdef __cplusplus
}
#endif

#endif /* TINYCV_RECIPE_H */
