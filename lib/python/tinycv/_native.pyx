# SPDX-License-Identifier: MIT
# cython: language_level=3, auto_pickle=False
"""The library's structures and calls. The modules above check shapes and give
names to numbers. Whatever may wait or compute runs without the GIL."""

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from tinycv._library cimport *

from tinycv._errors import from_errno

cdef enum:
    CROPS_AT_ONCE = 256
    STRIDE_LIMIT = 1 << 30

MOST_STRIDE = STRIDE_LIMIT


cdef object failure(int err):
    return from_errno(-err, tinycv_last_error().decode(errors="replace"))


cdef int check(int err) except -1:
    if err:
        raise failure(err)
    return 0


def version():
    return tinycv_version().decode()


def last_engine():
    return tinycv_last_engine()


cdef class Context:
    cdef tinycv *ctx

    def __cinit__(self, uint32_t engine, bytes node, uint32_t threads):
        cdef tinycv_open_opts opts
        memset(&opts, 0, sizeof(opts))
        opts.sz, opts.engine, opts.threads = sizeof(opts), engine, threads
        if node is not None:
            opts.node = node
        check(tinycv_open(&self.ctx, &opts))

    def __dealloc__(self):
        tinycv_close(self.ctx)

    def new_dmabuf(self, uint64_t size):
        cdef tinycv_buffer *buffer
        cdef int fd
        check(tinycv_buffer_create(self.ctx, size, &buffer))
        try:
            check(tinycv_buffer_export(buffer, TINYCV_ACCESS_RW, &fd))
        finally:
            tinycv_buffer_destroy(buffer)
        return fd


cdef class Buffer:
    cdef tinycv_buffer *buffer

    def __cinit__(self, Context context not None, int fd):
        check(tinycv_buffer_import(context.ctx, fd, &self.buffer))

    def __dealloc__(self):
        tinycv_buffer_destroy(self.buffer)

    def begin(self, uint32_t access):
        with nogil:
            err = tinycv_buffer_begin(self.buffer, access)
        check(err)

    def end(self, uint32_t access):
        with nogil:
            err = tinycv_buffer_end(self.buffer, access)
        check(err)


cdef class Image:
    cdef tinycv_image image
    # Keeps the memory alive.
    cdef list planes

    def __cinit__(self, list planes not None, uint32_t batch,
                  uint64_t batch_stride, uint32_t height, uint32_t width,
                  uint32_t channels, uint32_t type, uint32_t format,
                  uint32_t matrix=0, uint32_t range=0):
        cdef tinycv_plane *plane = self.image.planes
        cdef Py_buffer view
        self.planes = planes[:TINYCV_MAX_PLANES]
        before = self
        for memory, plane.offset, plane.stride in self.planes:
            if memory is before:
                plane.buffer, plane.data = plane[-1].buffer, plane[-1].data
            elif isinstance(memory, Buffer):
                plane.buffer = (<Buffer>memory).buffer
            else:
                # An array's memory stays for as long as it is referred to.
                PyObject_GetBuffer(memory, &view, PyBUF_STRIDES)
                plane.data = view.buf
                PyBuffer_Release(&view)
            before = memory
            plane += 1
        self.image.batch, self.image.batch_stride = batch, batch_stride
        self.image.height, self.image.width = height, width
        self.image.channels, self.image.type = channels, type
        self.image.format = format
        self.image.matrix, self.image.range = matrix, range


cdef int64_t along(tuple values, Py_ssize_t axis) except? -1:
    return values[axis] if axis >= 0 else 1


def strided(tuple start, tuple shape, tuple strides, tuple axes, int64_t item,
            type, uint32_t format, bint apart):
    """An array as an image, or None if the library does not take its strides.

    axes tells where n, h, w and c are among its dimensions.
    """
    cdef int64_t n = along(shape, axes[0]), between = along(strides, axes[0])
    cdef int64_t h = along(shape, axes[1]), down = along(strides, axes[1])
    cdef int64_t w = along(shape, axes[2]), across = along(strides, axes[2])
    cdef int64_t c = along(shape, axes[3]), step = along(strides, axes[3])
    cdef bint planar = (format == TINYCV_FORMAT_RGB_PLANAR or
                        format == TINYCV_FORMAT_BGR_PLANAR)
    cdef int64_t pixel = item if apart or planar else item * c

    if c > 1 and (step <= 0 if apart or planar else step != item):
        return None
    if apart and c > 1:
        if n > 1 and between != c * step:
            return None
        n, c, between = n * c, 1, step
    if w > 1 and across != pixel:
        return None
    if h == 1:
        down = 0
    elif not w * pixel <= down <= STRIDE_LIMIT:
        return None
    if n == 1:
        between = 0
    elif between < (h - 1) * down + w * pixel:
        return None

    memory, offset, _ = start
    planes = [(memory, offset, down)]
    if planar:
        planes += [(memory, offset + step, down),
                   (memory, offset + 2 * step, down)]
    return Image.__new__(Image, planes, n, between, h, w, c, type, format)


cdef tinycv_image sized(uint32_t width, uint32_t height):
    cdef tinycv_image image
    memset(&image, 0, sizeof(image))
    image.width, image.height = width, height
    return image


cdef int set_rect(tinycv_rect *rect, given) except -1:
    """One that is inside out is empty."""
    cdef int32_t x, y, width, height
    x, y, width, height = given
    rect.x, rect.y = x, y
    rect.width, rect.height = max(width, 0), max(height, 0)
    return 0


cdef tuple from_rect(const tinycv_rect *rect):
    return <int32_t>rect.x, <int32_t>rect.y, rect.width, rect.height


cdef tuple from_geometry(const tinycv_geometry *it):
    cdef const double *m = it.to_source
    return (from_rect(&it.placement.crop), from_rect(&it.placement.content),
            (m[0], m[1], m[2], m[3], m[4], m[5]),
            (it.bounds.x0, it.bounds.y0, it.bounds.x1, it.bounds.y1))


cdef class Mapping:
    """What becomes of values. A pointer is NULL if its option is not given."""

    cdef double numbers[7]
    cdef double *mean
    cdef double *stddev
    cdef double *scale
    cdef int32_t zero_point

    def __cinit__(self, mean, std, scale, int32_t zero_point):
        if mean is not None:
            self.mean = self.numbers
            self.mean[0], self.mean[1], self.mean[2] = mean
        if std is not None:
            self.stddev = self.numbers + 3
            self.stddev[0], self.stddev[1], self.stddev[2] = std
        if scale is not None:
            self.scale = self.numbers + 6
            self.scale[0] = scale
        self.zero_point = zero_point


def resize(Context context, Image src, Image dst, crop, uint32_t filter,
           uint32_t coords):
    cdef tinycv_resize_opts opts
    memset(&opts, 0, sizeof(opts))
    opts.sz, opts.filter, opts.coords = sizeof(opts), filter, coords
    set_rect(&opts.crop, crop)
    with nogil:
        err = tinycv_resize(context.ctx, &src.image, &dst.image, &opts)
    check(err)


cdef class Pooling:
    cdef tinycv_pool_opts opts

    def __cinit__(self, uint32_t mode, uint32_t flags, kernel, stride,
                  dilation, pad):
        cdef tinycv_pool_opts *opts = &self.opts
        cdef tinycv_edges *edges = &opts.padding
        opts.sz, opts.mode, opts.flags = sizeof(self.opts), mode, flags
        opts.kernel_x, opts.kernel_y = kernel
        opts.stride_x, opts.stride_y = stride
        opts.dilation_x, opts.dilation_y = dilation
        edges.top, edges.right, edges.bottom, edges.left = pad

    def size(self, uint32_t width, uint32_t height):
        cdef tinycv_image src = sized(width, height)
        check(tinycv_pool_size(&src, &self.opts, &width, &height))
        return width, height

    def run(self, Context context, Image src, Image dst):
        with nogil:
            err = tinycv_pool(context.ctx, &src.image, &dst.image, &self.opts)
        check(err)


def border(Context context, Image src, Image dst, pad, uint32_t mode, value):
    cdef const tinycv_image *inside = NULL if src is None else &src.image
    cdef tinycv_border_opts opts
    memset(&opts, 0, sizeof(opts))
    opts.sz, opts.mode = sizeof(opts), mode
    opts.size.top, opts.size.right, opts.size.bottom, opts.size.left = pad
    opts.value[0], opts.value[1], opts.value[2], opts.value[3] = value
    with nogil:
        err = tinycv_border(context.ctx, inside, &dst.image, &opts)
    check(err)


def warp(Context context, Image src, Image dst, transform, uint32_t flags,
         uint32_t mode, value, Mapping mapping):
    cdef tinycv_warp_opts opts
    cdef double *t = opts.transform
    memset(&opts, 0, sizeof(opts))
    opts.sz, opts.flags, opts.mode = sizeof(opts), flags, mode
    t[0], t[1], t[2], t[3], t[4], t[5] = transform
    opts.value[0], opts.value[1], opts.value[2], opts.value[3] = value
    opts.mean, opts.stddev = mapping.mean, mapping.stddev
    opts.scale, opts.zero_point = mapping.scale, mapping.zero_point
    with nogil:
        err = tinycv_warp(context.ctx, &src.image, &dst.image, &opts)
    check(err)


def blur(Context context, Image src, Image dst, kernel, sigma, uint32_t mode):
    cdef tinycv_blur_opts opts
    memset(&opts, 0, sizeof(opts))
    opts.sz, opts.mode = sizeof(opts), mode
    opts.kernel_x, opts.kernel_y = kernel
    opts.sigma_x, opts.sigma_y = sigma
    with nogil:
        err = tinycv_blur(context.ctx, &src.image, &dst.image, &opts)
    check(err)


def orient(Context context, Image src, Image dst, uint32_t turns,
           uint32_t flags):
    with nogil:
        err = tinycv_orient(context.ctx, &src.image, &dst.image, turns, flags)
    check(err)


def rotl(Context context, Image src, Image dst, uint32_t bits):
    with nogil:
        err = tinycv_rotl(context.ctx, &src.image, &dst.image, bits)
    check(err)


cdef class Letterbox:
    cdef tinycv_letterbox_opts opts
    cdef uint8_t fill[3]
    cdef Mapping mapping

    def __cinit__(self, crop, content, uint32_t filter, uint32_t coords,
                  uint32_t flags, uint32_t turns, uint32_t flips,
                  uint32_t short_side, fill, Mapping mapping not None):
        cdef tinycv_letterbox_opts *opts = &self.opts
        opts.sz, opts.filter, opts.coords = sizeof(self.opts), filter, coords
        opts.flags, opts.turns, opts.flips = flags, turns, flips
        opts.short_side = short_side
        set_rect(&opts.crop, crop)
        set_rect(&opts.content, content)
        self.fill[0], self.fill[1], self.fill[2] = fill
        opts.fill = self.fill
        self.mapping = mapping
        opts.mean, opts.stddev = mapping.mean, mapping.stddev
        opts.scale, opts.zero_point = mapping.scale, mapping.zero_point

    def shrink(self, source, size, uint32_t multiple):
        cdef tinycv_image src = sized(source[0], source[1])
        cdef tinycv_image dst = sized(size[0], size[1])
        check(tinycv_letterbox_shrink(&src, &dst, &self.opts, multiple))
        return dst.width, dst.height

    def run(self, Context context, Image src, Image dst):
        cdef tinycv_geometry geometry
        check(tinycv_letterbox_geometry(&src.image, &dst.image, &self.opts,
                                        &geometry))
        with nogil:
            err = tinycv_letterbox(context.ctx, &src.image, &dst.image,
                                   &self.opts, NULL)
        check(err)
        return from_geometry(&geometry)

    def run_each(self, Context context, Image src, Image dst, list crops,
                 bint strict):
        cdef tinycv_crop some[CROPS_AT_ONCE]
        cdef double transforms[CROPS_AT_ONCE][6]
        cdef tinycv_image rest = dst.image
        cdef size_t count, i
        cdef double *t
        results = []
        for first in range(0, len(crops), CROPS_AT_ONCE):
            count = min(len(crops) - first, CROPS_AT_ONCE)
            memset(some, 0, count * sizeof(tinycv_crop))
            for i in range(count):
                crop = crops[first + i]
                if len(crop) == 6:
                    some[i].transform = t = transforms[i]
                    t[0], t[1], t[2], t[3], t[4], t[5] = crop
                else:
                    set_rect(&some[i].rect, crop)
            rest.batch = count
            with nogil:
                err = tinycv_letterbox_each(context.ctx, &src.image, &rest,
                                            &self.opts, some, count)
            check(err)
            # The message is that of the last one to fail, and counts from first.
            for i in reversed(range(count if strict else 0)):
                if some[i].status:
                    cause = failure(some[i].status).strerror.partition(": ")[2]
                    raise from_errno(-some[i].status,
                                     f"crop {first + i}: {cause}")
            results += [None if some[i].status else
                        from_geometry(&some[i].geometry) for i in range(count)]
            for i in range(len(dst.planes)):
                rest.planes[i].offset += count * rest.batch_stride
        return results


def map_back(float[:, ::1] rows, to_source, bounds):
    """In place: rows of four numbers are boxes, and rows of two points."""
    cdef tinycv_geometry it
    cdef double *m = it.to_source
    memset(&it, 0, sizeof(it))
    m[0], m[1], m[2], m[3], m[4], m[5] = to_source
    it.bounds.x0, it.bounds.y0, it.bounds.x1, it.bounds.y1 = bounds
    if rows.shape[0] and rows.shape[1] == 4:
        check(tinycv_map_boxes(&it, <tinycv_box *>&rows[0, 0], rows.shape[0]))
    elif rows.shape[0] and rows.shape[1] == 2:
        check(tinycv_map_points(&it, <tinycv_point *>&rows[0, 0],
                                rows.shape[0]))
