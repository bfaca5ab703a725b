# SPDX-License-Identifier: MIT
# What the extension uses of <tinycv.h> and <tinycv_recipe.h>.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

cdef extern from "tinycv_recipe.h" nogil:
    enum:
        TINYCV_MAX_PLANES
        TINYCV_MAX_NUMBERS
        TINYCV_MAX_RANK
        TINYCV_ACCESS_READ
        TINYCV_ACCESS_RW
        TINYCV_BUFFER_CONTIGUOUS
        TINYCV_FORMAT_RGB
        TINYCV_FORMAT_BGR
        TINYCV_FORMAT_IS_YUV
        TINYCV_ANY_OP
        TINYCV_ALL_TILES
        TINYCV_CROPS_STRICT
        TINYCV_CROP_CORNERS
        TINYCV_WARP_PERSPECTIVE
        TINYCV_RECIPE_CONVERTS
        TINYCV_RECIPE_COLOURS
        TINYCV_RECIPE_PER_CHANNEL
        TINYCV_RECIPE_PLANAR
        TINYCV_RECIPE_IN_PLACE
        TINYCV_RECIPE_TENSOR
        TINYCV_RECIPE_FLATTENS
        TINYCV_RECIPE_SHAPES
        TINYCV_RECIPE_SIZES
        TINYCV_OVERVIEW_FIRST
        TINYCV_OPTION_FLAG
        TINYCV_OPTION_CHOICE
        TINYCV_OPTION_REALS
        TINYCV_OPTION_TEXT
        TINYCV_SPELL_KEYWORDS
        TINYCV_SPELL_MEMBERS

    struct tinycv
    struct tinycv_buffer
    struct tinycv_map
    struct tinycv_recipe

    struct tinycv_open_opts:
        size_t sz
        const char *node
        uint32_t engine, threads

    struct tinycv_plane:
        void *data
        tinycv_buffer *buffer
        uint64_t offset
        uint32_t stride

    struct tinycv_image:
        tinycv_plane planes[TINYCV_MAX_PLANES]
        uint32_t width, height, channels, type, format, matrix, range, batch
        uint64_t batch_stride
        uint32_t aspect_x, aspect_y, fields

    struct tinycv_rect:
        uint32_t x, y, width, height

    struct tinycv_placement:
        tinycv_rect crop, content

    struct tinycv_box:
        float x0, y0, x1, y1

    struct tinycv_point:
        float x, y

    struct tinycv_geometry:
        tinycv_placement placement
        double to_source[6]
        tinycv_box bounds

    struct tinycv_lens:
        double camera[4]
        double distortion[8]
        uint32_t model, width, height

    struct tinycv_view:
        tinycv_geometry geometry
        double divisor[3]
        tinycv_lens lens
        uint32_t width, height, frame_width, frame_height

    struct tinycv_mask_opts:
        uint64_t sz
        uint32_t filter
        double fill

    struct tinycv_crop:
        tinycv_rect rect
        const double *transform
        uint32_t flags
        int32_t status
        tinycv_geometry geometry

    struct tinycv_value:
        uint32_t count, reserved
        double at[TINYCV_MAX_NUMBERS]

    struct tinycv_refusal:
        uint32_t line
        char *option
        char *part
        char *value
        char *limit

    struct tinycv_option:
        const char *name
        const char *help
        uint32_t kind, ops
        double most

    struct tinycv_recipe_info:
        uint32_t op, flags, types

    struct tinycv_tensor_info:
        uint32_t rank
        uint32_t shape[TINYCV_MAX_RANK]
        uint32_t width, height, tiles_x, tiles_y, overview, patches_x, patches_y

    struct tinycv_type_info:
        const char *name
        uint32_t size
        char kind

    struct tinycv_format_info:
        const char *name
        uint32_t flags, channels, planes, planar
        uint8_t bytes[TINYCV_MAX_PLANES]
        uint8_t x_shift[TINYCV_MAX_PLANES]
        uint8_t y_shift[TINYCV_MAX_PLANES]
        uint8_t type

    const char *tinycv_version()
    const char *tinycv_last_error_as(int)
    const tinycv_refusal *tinycv_last_refusal()
    int tinycv_last_engine()
    const char *tinycv_engine_name(int)
    const char *tinycv_op_name(int)
    tinycv_type_info tinycv_describe_type(uint32_t)
    tinycv_format_info tinycv_describe_format(uint32_t)
    int tinycv_raw_frame(tinycv_image *, uint32_t, uint64_t *)
    int tinycv_check_hwc(uint64_t, uint64_t, uint64_t)
    int tinycv_open(tinycv **, const tinycv_open_opts *)
    void tinycv_close(tinycv *)

    int tinycv_buffer_create_with(tinycv *, uint64_t, uint32_t, tinycv_buffer **)
    int tinycv_buffer_import(tinycv *, int, tinycv_buffer **)
    int tinycv_buffer_export(tinycv_buffer *, uint32_t, int *)
    int tinycv_buffer_begin(tinycv_buffer *, uint32_t)
    int tinycv_buffer_end(tinycv_buffer *, uint32_t)
    void tinycv_buffer_destroy(tinycv_buffer *)

    const tinycv_option *tinycv_option_at(uint32_t)
    const tinycv_option *tinycv_option_find(int, const char *)
    const char *tinycv_option_form(const tinycv_option *)
    int tinycv_option_check(const tinycv_option *, tinycv_value *)
    int tinycv_option_parse(const tinycv_option *, const char *, tinycv_value *)

    ctypedef const tinycv_image *image "const struct tinycv_image *"

    int tinycv_recipe_create(int, tinycv_recipe **)
    int tinycv_recipe_load(const char *, int, tinycv_recipe **)
    int tinycv_recipe_parse(const char *, size_t, int, tinycv_recipe **)
    int tinycv_recipe_copy(const tinycv_recipe *, tinycv_recipe **)
    int tinycv_recipe_text(const tinycv_recipe *, char **)
    void tinycv_recipe_destroy(tinycv_recipe *)
    int tinycv_recipe_set(tinycv_recipe *, const char *, const char *)
    int tinycv_recipe_set_value(tinycv_recipe *, const char *,
                                const tinycv_value *)
    int tinycv_recipe_set_map(tinycv_recipe *, const tinycv_map *)
    int tinycv_recipe_get(const tinycv_recipe *, const char *, tinycv_value *)
    int tinycv_recipe_flatten(const tinycv_recipe *, image)
    int tinycv_recipe_check(const tinycv_recipe *)
    tinycv_recipe_info tinycv_describe_recipe(const tinycv_recipe *)
    int tinycv_recipe_output(const tinycv_recipe *, image, tinycv_image *)
    int tinycv_recipe_tensor(const tinycv_recipe *, image, tinycv_tensor_info *)
    int tinycv_recipe_view(const tinycv_recipe *, image, uint32_t, tinycv_view *)
    int tinycv_recipe_crop_view(const tinycv_recipe *, image,
                                const tinycv_crop *, tinycv_view *)
    int tinycv_recipe_tiles(const tinycv_recipe *, image, tinycv_geometry *,
                            uint32_t)
    int tinycv_recipe_reduce(const tinycv_recipe *, image, uint32_t, uint32_t *,
                             tinycv_recipe **)
    int tinycv_recipe_run(tinycv *, const tinycv_recipe *, image, image,
                          tinycv_geometry *)
    int tinycv_recipe_crops(tinycv *, const tinycv_recipe *, image, image,
                            tinycv_crop *, size_t, uint32_t)

    int tinycv_map_create(image, image, tinycv_map **)
    tinycv_image tinycv_map_positions(const tinycv_map *)
    void tinycv_map_destroy(tinycv_map *)

    int tinycv_view_boxes(const tinycv_view *, tinycv_box *, size_t)
    int tinycv_view_points(const tinycv_view *, tinycv_point *, size_t)
    int tinycv_view_mask(tinycv *, const tinycv_view *, image, image,
                         const tinycv_mask_opts *)
