# SPDX-License-Identifier: MIT
# What the extension uses of <tinycv.h>.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

cdef extern from "tinycv.h" nogil:
    enum:
        TINYCV_MAX_PLANES
        TINYCV_ACCESS_RW
        TINYCV_FORMAT_RGB_PLANAR
        TINYCV_FORMAT_BGR_PLANAR

    struct tinycv
    struct tinycv_buffer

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

    struct tinycv_rect:
        uint32_t x, y, width, height

    struct tinycv_edges:
        uint32_t top, right, bottom, left

    struct tinycv_resize_opts:
        size_t sz
        tinycv_rect crop
        uint32_t filter, coords

    struct tinycv_pool_opts:
        size_t sz
        uint32_t mode, flags, kernel_x, kernel_y, stride_x, stride_y
        uint32_t dilation_x, dilation_y
        tinycv_edges padding

    struct tinycv_border_opts:
        uint64_t sz
        tinycv_edges size
        uint32_t mode
        double value[4]

    struct tinycv_letterbox_opts:
        size_t sz
        const uint8_t *fill
        const double *mean
        const double *stddev
        const double *scale
        uint32_t filter, coords, flags, turns, flips, short_side
        tinycv_rect crop, content
        int32_t zero_point

    struct tinycv_warp_opts:
        uint64_t sz
        double transform[6]
        uint32_t flags, mode
        uint8_t value[4]
        int32_t zero_point
        const double *scale
        const double *mean
        const double *stddev

    struct tinycv_blur_opts:
        uint64_t sz
        double sigma_x, sigma_y
        uint32_t kernel_x, kernel_y, mode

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

    struct tinycv_crop:
        tinycv_rect rect
        const double *transform
        int32_t status
        tinycv_geometry geometry

    const char *tinycv_version()
    const char *tinycv_last_error()
    int tinycv_last_engine()
    int tinycv_open(tinycv **, const tinycv_open_opts *)
    void tinycv_close(tinycv *)

    int tinycv_buffer_create(tinycv *, uint64_t, tinycv_buffer **)
    int tinycv_buffer_import(tinycv *, int, tinycv_buffer **)
    int tinycv_buffer_export(tinycv_buffer *, uint32_t, int *)
    int tinycv_buffer_begin(tinycv_buffer *, uint32_t)
    int tinycv_buffer_end(tinycv_buffer *, uint32_t)
    void tinycv_buffer_destroy(tinycv_buffer *)

    ctypedef const tinycv_image *image "const struct tinycv_image *"

    int tinycv_resize(tinycv *, image, image, const tinycv_resize_opts *)
    int tinycv_pool(tinycv *, image, image, const tinycv_pool_opts *)
    int tinycv_pool_size(image, const tinycv_pool_opts *, uint32_t *,
                         uint32_t *)
    int tinycv_border(tinycv *, image, image, const tinycv_border_opts *)
    int tinycv_warp(tinycv *, image, image, const tinycv_warp_opts *)
    int tinycv_blur(tinycv *, image, image, const tinycv_blur_opts *)
    int tinycv_orient(tinycv *, image, image, uint32_t, uint32_t)
    int tinycv_rotl(tinycv *, image, image, uint32_t)

    int tinycv_letterbox(tinycv *, image, image, const tinycv_letterbox_opts *,
                         tinycv_placement *)
    int tinycv_letterbox_each(tinycv *, image, image,
                              const tinycv_letterbox_opts *, tinycv_crop *,
                              size_t)
    int tinycv_letterbox_geometry(image, image, const tinycv_letterbox_opts *,
                                  tinycv_geometry *)
    int tinycv_letterbox_shrink(image, tinycv_image *, tinycv_letterbox_opts *,
                                uint32_t)
    int tinycv_map_boxes(const tinycv_geometry *, tinycv_box *, size_t)
    int tinycv_map_points(const tinycv_geometry *, tinycv_point *, size_t)
