# SPDX-License-Identifier: MIT
"""The calls for the recipes that the cookbook shows only as commands."""

CALLS = {
    "YOLOv8, rectangular": """
const double range[] = { 255, 255, 255 };
TINYCV_OPTS(tinycv_letterbox_opts, opts, .stddev = range);
struct tinycv_image tensor = {
        .planes[0].data = input, .width = 640, .height = 640,
        .format = TINYCV_FORMAT_RGB_PLANAR, .type = TINYCV_TYPE_F32,
};

err = tinycv_letterbox_shrink(&frame, &tensor, &opts, 32);
if (!err)
        err = tinycv_letterbox(ctx, &frame, &tensor, &opts, NULL);
""",
    "YOLOX": """
TINYCV_OPTS(tinycv_letterbox_opts, opts, .flags = TINYCV_LETTERBOX_TOP_LEFT);
struct tinycv_image tensor = {
        .planes[0].data = input, .width = 416, .height = 416,
        .format = TINYCV_FORMAT_BGR_PLANAR, .type = TINYCV_TYPE_F32,
};

err = tinycv_letterbox(ctx, &frame, &tensor, &opts, NULL);
""",
    "SSD, quantised": """
struct tinycv_image tensor = {
        .planes[0].data = input, .width = 300, .height = 300,
        .format = TINYCV_FORMAT_RGB,
};

err = tinycv_resize(ctx, &frame, &tensor, NULL);
""",
    "A licence plate": """
const double mean[] = { 127.5, 127.5, 127.5 }, std[] = { 128, 128, 128 };
TINYCV_OPTS(tinycv_warp_opts, opts, .flags = TINYCV_WARP_PERSPECTIVE,
            .transform = { 0.8, 0.06, -184, -0.085, 0.91, -200.5 },
            .divisor = { 0.0002, -0.0002, 1 }, .mean = mean, .stddev = std);
struct tinycv_image tensor = {
        .planes[0].data = input, .width = 94, .height = 24,
        .format = TINYCV_FORMAT_BGR_PLANAR, .type = TINYCV_TYPE_F32,
};

err = tinycv_warp(ctx, &frame, &tensor, &opts);
""",
    "A wide-angle lens": """
const struct tinycv_lens lens = {
        .camera = { 300, 300, 250, 187 }, .distortion = { -0.3, 0.1, 0.001 },
};
TINYCV_OPTS(tinycv_letterbox_opts, opts, .lens = &lens, .rescale = 1. / 255);
struct tinycv_image tensor = {
        .planes[0].data = input, .width = 320, .height = 320,
        .format = TINYCV_FORMAT_RGB_PLANAR, .type = TINYCV_TYPE_F32,
};

err = tinycv_letterbox(ctx, &frame, &tensor, &opts, NULL);
""",
    "A gray classifier": """
TINYCV_OPTS(tinycv_letterbox_opts, opts, .flags = TINYCV_LETTERBOX_STRETCH,
            .filter = TINYCV_FILTER_AREA);
struct tinycv_image tensor = {
        .planes[0].data = input, .width = 96, .height = 96,
        .format = TINYCV_FORMAT_GRAY, .type = TINYCV_TYPE_S8,
};

err = tinycv_letterbox(ctx, &frame, &tensor, &opts, NULL);
""",
    "An OCR line": """
const double half[] = { 127.5, 127.5, 127.5 };
const uint8_t gray[] = { 128, 128, 128 };
TINYCV_OPTS(tinycv_letterbox_opts, opts, .crop = { 20, 100, 180, 36 },
            .flags = TINYCV_LETTERBOX_TOP_LEFT, .fill = gray,
            .mean = half, .stddev = half);
struct tinycv_image tensor = {
        .planes[0].data = input, .width = 320, .height = 48,
        .format = TINYCV_FORMAT_BGR_PLANAR, .type = TINYCV_TYPE_F32,
};

err = tinycv_letterbox(ctx, &frame, &tensor, &opts, NULL);
""",
    "Segmentation logits": """
struct tinycv_image small = {
        .planes[0].data = logits, .width = 33, .height = 33,
        .channels = 1, .batch = 21, .type = TINYCV_TYPE_F32,
};
struct tinycv_image tensor = {
        .planes[0].data = input, .width = 129, .height = 129,
        .channels = 1, .batch = 21, .type = TINYCV_TYPE_F32,
};

err = tinycv_resize(ctx, &small, &tensor, NULL);
""",
}
