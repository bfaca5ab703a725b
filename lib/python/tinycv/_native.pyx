# SPDX-License-Identifier: MIT
# cython: language_level=3, auto_pickle=False
"""The library's structures and calls. The modules above know arrays and shapes.
Whatever may wait or compute runs without the GIL."""

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from cpython.number cimport PyIndex_Check
from libc.math cimport isnan
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from tinycv._library cimport *

from collections.abc import Mapping
from functools import lru_cache
from numbers import Real

import numpy as np

from tinycv._errors import from_errno, misuse
from tinycv._geometry import MATRICES

cdef enum:
    STRIDE_LIMIT = 1 << 30
    LARGEST = 0x7fffffff
    # The numbers of four corners, and of a 3x3 matrix.
    CORNERS = 8
    MATRIX = 9

# What strided() may make of channels; see _layout.py.
cdef enum:
    AS_STATED, APART, ANY_PLANES, ANY_ORDER

FREEDOM_AS_STATED = AS_STATED
FREEDOM_APART = APART
FREEDOM_ANY_PLANES = ANY_PLANES
FREEDOM_ANY_ORDER = ANY_ORDER
MOST_STRIDE = STRIDE_LIMIT
MOST_SIDE = int(tinycv_option_find(TINYCV_ANY_OP, b"in-size").most)
RGB = TINYCV_FORMAT_RGB
CONVERTS = TINYCV_RECIPE_CONVERTS
COLOURS = TINYCV_RECIPE_COLOURS
PER_CHANNEL = TINYCV_RECIPE_PER_CHANNEL
PLANAR = TINYCV_RECIPE_PLANAR
IN_PLACE = TINYCV_RECIPE_IN_PLACE
TENSOR = TINYCV_RECIPE_TENSOR
FLATTENS = TINYCV_RECIPE_FLATTENS
SHAPES = TINYCV_RECIPE_SHAPES
SIZES = TINYCV_RECIPE_SIZES

cdef dict OPERATIONS = {}
while tinycv_op_name(len(OPERATIONS)):
    OPERATIONS[tinycv_op_name(len(OPERATIONS)).decode()] = len(OPERATIONS)


cdef object decoded(const char *text):
    return text.decode(errors="replace")


cdef bytes encoded(text):
    return text.encode(errors="replace").replace(b"\0", b"?")


cdef object failure(int err):
    cdef const tinycv_refusal *why = tinycv_last_refusal()
    data = {} if not why else {
        "option": decoded(why.option).replace("-", "_") or None,
        "part": decoded(why.part) or None, "value": decoded(why.value) or None,
        "limit": decoded(why.limit) or None, "line": why.line or None}
    return from_errno(-err, decoded(tinycv_last_error_as(TINYCV_SPELL_MEMBERS)),
                      decoded(tinycv_last_error_as(TINYCV_SPELL_KEYWORDS)),
                      **data)


cdef int check(int err) except -1:
    if err:
        raise failure(err)
    return 0


def version():
    return tinycv_version().decode()


def last_engine():
    return tinycv_engine_name(tinycv_last_engine()).decode()


def types():
    """The name and NumPy's code for each of the library's types."""
    cdef tinycv_type_info it
    found = []
    while True:
        it = tinycv_describe_type(len(found))
        if not it.name:
            return found
        found.append((decoded(it.name), f"{chr(it.kind)}{it.size}"))


def formats():
    cdef tinycv_format_info it
    found = []
    while True:
        it = tinycv_describe_format(len(found))
        if not it.name:
            return found
        found.append((bool(it.flags & TINYCV_FORMAT_IS_YUV), it.channels,
                      it.type, it.planar,
                      [(it.bytes[i], 1 << it.x_shift[i], 1 << it.y_shift[i])
                       for i in range(it.planes)]))


def options(operation):
    """The name, the form and the help of each."""
    cdef uint32_t i = 0, bit = 1 << OPERATIONS[operation]
    cdef const tinycv_option *it = tinycv_option_at(0)
    found = []
    while it:
        if it.ops & bit:
            found.append((decoded(it.name), decoded(tinycv_option_form(it)),
                          decoded(it.help)))
        i += 1
        it = tinycv_option_at(i)
    return found


@lru_cache(typed=True)
def word(given):
    """A choice that is given as a number, or as NumPy's or PyTorch's dtype."""
    if isinstance(given, Real):
        return f"{given:g}"
    try:
        return np.dtype(given).name
    except (TypeError, ValueError):
        return repr(given).removeprefix("torch.")


cdef object keyword_of(const tinycv_option *option):
    return decoded(option.name).replace("-", "_")


cdef int to_numbers(const tinycv_option *option, given,
                    tinycv_value *value) except -1:
    cdef bint whole = option.kind != TINYCV_OPTION_REALS
    if isinstance(given, (int, float)):
        numbers = (given,)
    elif type(given) in (tuple, list) and given and isinstance(given[0],
                                                               (int, float)):
        numbers = given
    else:
        array = np.asarray(given)
        # Flattened, np.pad()'s pairs or a box's corners would be misread.
        if array.size > max(array.shape, default=1):
            raise misuse(f"{keyword_of(option)} is a flat sequence, not of "
                         f"shape {array.shape}")
        numbers = array.ravel().tolist() or [given]
    for number in numbers:
        if not (PyIndex_Check(number) or
                not whole and isinstance(number, (float, Real))):
            raise TypeError(f"{keyword_of(option)} takes "
                            f"{'integers' if whole else 'numbers'}, not "
                            f"{given!r}")
        if value.count < TINYCV_MAX_NUMBERS:
            value.at[value.count] = number
        value.count += 1
    return 0


cdef int to_value(const tinycv_option *option, given,
                  tinycv_value *value) except -1:
    """Numbers are left for the library to check."""
    memset(value, 0, sizeof(tinycv_value))
    if given is None:
        # That is the default, but for an option that can be turned off.
        return check(tinycv_option_parse(option, b"none", value))
    if option.kind == TINYCV_OPTION_CHOICE and not isinstance(given, str):
        try:
            given = word(given)
        except TypeError:
            # What cannot be hashed is no choice, as the library will say.
            given = repr(given)
    if isinstance(given, str):
        text = encoded(given)
        return check(tinycv_option_parse(option, text, value))
    if option.kind != TINYCV_OPTION_FLAG:
        return to_numbers(option, given, value)
    value.count, value.at[0] = 1, bool(given)
    return 0


cdef bytes definitions(const tinycv_option *option, given):
    """The text of formulas, which may come as a mapping from their names."""
    if isinstance(given, Mapping):
        given = ";".join([
            f"{name}={int(each) if isinstance(each, bool) else each}"
            for name, each in given.items()])
    if not isinstance(given, str):
        raise TypeError(f"{keyword_of(option)} takes text or a dict, not "
                        f"{given!r}")
    return encoded(given)


def parse(name, given):
    """The first two numbers of an option that is in no recipe."""
    cdef const tinycv_option *option = tinycv_option_find(TINYCV_ANY_OP,
                                                        name.encode())
    cdef tinycv_value value
    to_value(option, given, &value)
    check(tinycv_option_check(option, &value))
    if not value.count:
        raise misuse(f"{name} is {given!r}; expected "
                     + decoded(tinycv_option_form(option)))
    return int(value.at[0]), int(value.at[1])


def raw_frame(uint32_t format, uint32_t width, uint32_t height, uint32_t stride,
              uint32_t rows, uint32_t fields):
    cdef tinycv_image image
    cdef uint64_t size
    memset(&image, 0, sizeof(image))
    image.format, image.width, image.height = format, width, height
    image.planes[0].stride, image.fields = stride, fields
    check(tinycv_raw_frame(&image, rows, &size))
    return [(image.planes[i].offset, image.planes[i].stride)
            for i in range(tinycv_describe_format(format).planes)], size


def check_hwc(tuple shape):
    check(tinycv_check_hwc(shape[-3], shape[-2], shape[-1]))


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

    def new_dmabuf(self, uint64_t size, bint contiguous):
        cdef uint32_t flags = TINYCV_BUFFER_CONTIGUOUS if contiguous else 0
        cdef tinycv_buffer *buffer
        cdef int fd
        with nogil:
            err = tinycv_buffer_create_with(self.ctx, size, flags, &buffer)
        check(err)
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

    def begin(self, bint write):
        cdef uint32_t access = TINYCV_ACCESS_RW if write else TINYCV_ACCESS_READ
        with nogil:
            err = tinycv_buffer_begin(self.buffer, access)
        check(err)

    def end(self, bint write):
        cdef uint32_t access = TINYCV_ACCESS_RW if write else TINYCV_ACCESS_READ
        with nogil:
            err = tinycv_buffer_end(self.buffer, access)
        check(err)


cdef int set_scan(tinycv_image *image, tuple scan) except -1:
    image.aspect_x, image.aspect_y, image.fields = scan
    return 0


cdef int set_frame(tinycv_image *src, tuple frame) except -1:
    width, height, channels, type, format, matrix, span, scan = frame
    memset(src, 0, sizeof(tinycv_image))
    src.width, src.height = min(width, LARGEST), min(height, LARGEST)
    src.channels, src.type, src.format = min(channels, LARGEST), type, format
    src.matrix, src.range = matrix, span
    return 0 if scan is None else set_scan(src, scan)


cdef void *address_of(memory) except? NULL:
    """An array's memory stays for as long as it is referred to."""
    cdef Py_buffer view
    cdef void *start
    PyObject_GetBuffer(memory, &view, PyBUF_STRIDES)
    start = view.buf
    PyBuffer_Release(&view)
    return start


cdef class Image:
    cdef tinycv_image image
    # Keeps the memory alive.
    cdef list planes

    def __cinit__(self, list planes not None, uint32_t batch,
                  uint64_t batch_stride, uint32_t height, uint32_t width,
                  uint32_t channels, uint32_t type, uint32_t format,
                  uint32_t matrix=0, uint32_t range=0):
        cdef tinycv_plane *plane = self.image.planes
        self.planes = planes[:TINYCV_MAX_PLANES]
        before = self
        for memory, plane.offset, plane.stride in self.planes:
            if memory is before:
                plane.buffer, plane.data = plane[-1].buffer, plane[-1].data
            elif isinstance(memory, Buffer):
                plane.buffer = (<Buffer>memory).buffer
            else:
                plane.data = address_of(memory)
            before = memory
            plane += 1
        self.image.batch, self.image.batch_stride = batch, batch_stride
        self.image.height, self.image.width = height, width
        self.image.channels, self.image.type = channels, type
        self.image.format = format
        self.image.matrix, self.image.range = matrix, range

    def show_as(self, tuple scan not None):
        set_scan(&self.image, scan)

    def retype(self, uint32_t type):
        """For an array that holds the bits of a type that NumPy lacks."""
        self.image.type = type

    def moved(self, uint64_t offset):
        """The same image, so many bytes further on."""
        cdef Image other = Image.__new__(Image, self.planes, 0, 0, 0, 0, 0, 0, 0)
        other.image = self.image
        # A plane with no memory follows the one before it.
        for i in range(TINYCV_MAX_PLANES):
            if self.image.planes[i].data or self.image.planes[i].buffer:
                other.image.planes[i].offset += offset
        return other

    def item(self, uint32_t index):
        """One image of a batch whose stride is stated."""
        cdef Image one = self.moved(index * self.image.batch_stride)
        one.image.batch, one.image.batch_stride = 1, 0
        return one


cdef class Map:
    cdef tinycv_map *map

    def __cinit__(self, Image positions not None, Image y=None):
        cdef const tinycv_image *second = NULL
        if y is not None:
            second = &y.image
        with nogil:
            err = tinycv_map_create(&positions.image, second, &self.map)
        check(err)

    def __dealloc__(self):
        tinycv_map_destroy(self.map)

    def positions(self):
        cdef tinycv_image it = tinycv_map_positions(self.map)
        copy = np.empty((it.height, it.width, 2), np.float32)
        memcpy(address_of(copy), it.planes[0].data, copy.nbytes)
        return copy


cdef int64_t along(tuple values, Py_ssize_t axis) except? -1:
    return values[axis] if axis >= 0 else 1


cdef uint32_t format_by_strides(uint32_t format, int64_t item, int64_t across,
                                int64_t step, int freedom):
    """The format of the same colours that suits the strides best."""
    if step == item and across != item:
        return format
    if step == -item and across == 3 * item and freedom == ANY_ORDER:
        return TINYCV_FORMAT_RGB + TINYCV_FORMAT_BGR - format
    return tinycv_describe_format(format).planar


def strided(tuple start, tuple shape, tuple strides, tuple axes, int64_t item,
            uint32_t type, uint32_t format, int freedom):
    """An array as an image, or None if the library does not take its strides.

    axes tells where n, h, w and c are among its dimensions.
    """
    cdef int64_t n = along(shape, axes[0]), between = along(strides, axes[0])
    cdef int64_t h = along(shape, axes[1]), down = along(strides, axes[1])
    cdef int64_t w = along(shape, axes[2]), across = along(strides, axes[2])
    cdef int64_t c = along(shape, axes[3]), step = along(strides, axes[3])
    cdef uint32_t stated = format, planes, i
    cdef int64_t pixel, lowest = 0
    cdef Image image

    if (freedom >= ANY_PLANES and c == 3
            and format in (TINYCV_FORMAT_RGB, TINYCV_FORMAT_BGR)):
        format = format_by_strides(format, item, across, step, freedom)
    planes = tinycv_describe_format(format).planes
    pixel = item if freedom == APART or planes > 1 else item * c

    if planes > 1:
        # A source's planes may all be one, as after PyTorch's expand().
        if c != planes or not step and freedom != ANY_ORDER:
            return None
        lowest = min(2 * step, 0)
    elif format != stated:
        lowest = 2 * step
    elif c > 1 and freedom == APART:
        if step <= 0 or n > 1 and between != c * step:
            return None
        n, c, between = n * c, 1, step
    elif c > 1 and step != item:
        return None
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

    image = Image.__new__(Image, [start], n, between, h, w, c, type, format)
    # Only an array has negative strides, and so its plane is a pointer.
    image.image.planes[0].data = <char *>image.image.planes[0].data + lowest
    image.image.planes[0].stride = down
    for i in range(1, planes):
        image.image.planes[i] = image.image.planes[0]
        image.image.planes[i].offset += i * step - lowest
    if planes > 1:
        image.image.planes[0].offset -= lowest
    return image


cdef int set_crop(tinycv_crop *crop, double *transform, given) except -1:
    """A rectangle that is inside out is empty."""
    cdef int count = 0 if isinstance(given, str) else len(given)
    cdef const tinycv_option *option = tinycv_option_find(
        TINYCV_ANY_OP, b"transform" if count > 4 else b"crop")
    cdef tinycv_value value
    cdef int32_t x, y, width, height
    to_value(option, given, &value)
    if count > 4:
        crop.transform = <double *>memcpy(transform, value.at,
                                          MATRIX * sizeof(double))
        crop.flags = (TINYCV_CROP_CORNERS if count == CORNERS else
                      TINYCV_WARP_PERSPECTIVE if count == MATRIX else 0)
    else:
        x, y, width, height = [int(min(max(value.at[i], -LARGEST), LARGEST))
                               for i in range(4)]
        crop.rect.x, crop.rect.y = x, y
        crop.rect.width, crop.rect.height = max(width, 0), max(height, 0)
    return 0


cdef tuple from_rect(const tinycv_rect *rect):
    return <int32_t>rect.x, <int32_t>rect.y, rect.width, rect.height


cdef tuple from_geometry(const tinycv_geometry *it, bend=""):
    cdef const double *m = it.to_source
    return (from_rect(&it.placement.crop), from_rect(&it.placement.content),
            (m[0], m[1], m[2], m[3], m[4], m[5]),
            (it.bounds.x0, it.bounds.y0, it.bounds.x1, it.bounds.y1), bend)


cdef bint tells_all(const tinycv_geometry *it):
    """If not, it takes a view."""
    return it.placement.crop.width and not isnan(it.to_source[0])


cdef tuple from_view(const tinycv_view *it):
    numbers = ([it.divisor[i] for i in range(3)]
               + [it.lens.camera[i] for i in range(4)]
               + [it.lens.distortion[i] for i in range(8)] + [it.lens.model])
    return from_geometry(&it.geometry,
                         ",".join(map(repr, numbers)) if any(numbers) else "")


cdef int set_rect(tinycv_rect *rect, given) except -1:
    cdef int32_t x, y
    x, y, rect.width, rect.height = given
    rect.x, rect.y = x, y
    return 0


cdef class View:
    cdef tinycv_view view

    def __cinit__(self, geometry, size, frame_size):
        cdef tinycv_view *it = &self.view
        cdef double *m = it.geometry.to_source
        cdef tinycv_box *box = &it.geometry.bounds
        crop, content, to_source, bounds, bend = geometry
        set_rect(&it.geometry.placement.crop, crop)
        set_rect(&it.geometry.placement.content, content)
        m[0], m[1], m[2], m[3], m[4], m[5] = to_source
        box.x0, box.y0, box.x1, box.y1 = bounds
        it.width, it.height = size
        it.frame_width, it.frame_height = frame_size
        if bend:
            numbers = [float(each) for each in bend.split(",")]
            it.divisor, it.lens.camera = numbers[:3], numbers[3:7]
            it.lens.distortion, it.lens.model = numbers[7:15], int(numbers[15])
        if it.lens.camera[0]:
            it.lens.width, it.lens.height = frame_size

    @property
    def sizes(self):
        return ((self.view.width, self.view.height),
                (self.view.frame_width, self.view.frame_height))

    def map_back(self, rows):
        """In place, on packed float32: boxes of four numbers, or points of two."""
        cdef void *first = address_of(rows)
        count, length = rows.shape
        if length == 4:
            check(tinycv_view_boxes(&self.view, <tinycv_box *>first, count))
        else:
            check(tinycv_view_points(&self.view, <tinycv_point *>first, count))

    def map_mask(self, Context context not None, Image src not None,
                 Image dst not None, uint32_t filter, double fill):
        cdef tinycv_mask_opts opts
        memset(&opts, 0, sizeof(opts))
        opts.sz, opts.filter, opts.fill = sizeof(opts), filter, fill
        with nogil:
            err = tinycv_view_mask(context.ctx, &self.view, &src.image,
                                   &dst.image, &opts)
        check(err)


cdef class Recipe:
    cdef tinycv_recipe *recipe
    # The module's own Map, if it has one.
    cdef readonly object map
    # For _plan.py. A change of options drops it.
    cdef public object last_plan

    def __init__(self, operation, bytes path=None, bytes text=None):
        cdef int op = OPERATIONS.get(operation, TINYCV_ANY_OP)
        cdef const char *name
        if op == TINYCV_ANY_OP and (operation or path is None is text):
            raise misuse(f"operation is {operation!r}; expected "
                         + "|".join(OPERATIONS))
        if path is not None:
            if b"\0" in path:
                raise ValueError("embedded null byte")
            name = path
            with nogil:
                err = tinycv_recipe_load(name, op, &self.recipe)
        elif text is not None:
            err = tinycv_recipe_parse(text, len(text), op, &self.recipe)
        else:
            err = tinycv_recipe_create(op, &self.recipe)
        check(err)

    def __dealloc__(self):
        tinycv_recipe_destroy(self.recipe)

    def copy(self):
        cdef Recipe other = Recipe.__new__(Recipe)
        check(tinycv_recipe_copy(self.recipe, &other.recipe))
        other.map = self.map
        return other

    @property
    def operation(self):
        return decoded(tinycv_op_name(tinycv_describe_recipe(self.recipe).op))

    @property
    def flags(self):
        return tinycv_describe_recipe(self.recipe).flags

    @property
    def types(self):
        return tinycv_describe_recipe(self.recipe).types

    def get(self, name):
        """The numbers that are in force; none if it has no such option."""
        cdef tinycv_value value
        if tinycv_recipe_get(self.recipe, name.encode(), &value):
            return []
        return [value.at[i] for i in range(value.count)]

    def set_map(self, given):
        cdef Map native = None if given is None else given._native
        check(tinycv_recipe_set_map(self.recipe,
                                    NULL if native is None else native.map))
        self.map, self.last_plan = given, None

    def update(self, dict keywords not None):
        """Sets those that are its options, and returns the others."""
        cdef int op = tinycv_describe_recipe(self.recipe).op
        cdef const tinycv_option *option
        cdef tinycv_value value
        rest, self.last_plan = {}, None
        for keyword, given in keywords.items():
            name = b"global" if keyword == "global_" else (<str>keyword).encode()
            option = tinycv_option_find(op, name)
            if not option:
                rest[keyword] = given
            elif option.kind == TINYCV_OPTION_TEXT and given is not None:
                text = definitions(option, given)
                check(tinycv_recipe_set(self.recipe, name, text))
            else:
                if keyword in MATRICES:
                    given = MATRICES[keyword](given)
                to_value(option, given, &value)
                check(tinycv_recipe_set_value(self.recipe, name, &value))
        for keyword, given in list(rest.items()) if rest else ():
            if keyword.startswith("step") and isinstance(given, Mapping):
                del rest[keyword]
                rest.update(self.update({f"{keyword}.{name}": each
                                         for name, each in given.items()}))
        return rest

    def check(self):
        check(tinycv_recipe_check(self.recipe))

    def text(self):
        cdef char *text
        check(tinycv_recipe_text(self.recipe, &text))
        try:
            return text.decode()
        finally:
            free(text)

    def output(self, tuple frame not None):
        cdef tinycv_image src, dst
        set_frame(&src, frame)
        check(tinycv_recipe_output(self.recipe, &src, &dst))
        return (dst.width, dst.height, dst.channels, dst.type, dst.format,
                dst.fields, dst.batch)

    def tensor(self, tuple frame not None):
        cdef tinycv_tensor_info it
        cdef tinycv_image src
        set_frame(&src, frame)
        check(tinycv_recipe_tensor(self.recipe, &src, &it))
        overview = None if not it.overview else (
            0 if it.overview == TINYCV_OVERVIEW_FIRST
            else it.tiles_x * it.tiles_y)
        return (tuple([it.shape[i] for i in range(it.rank)]),
                (it.width, it.height), (it.tiles_x, it.tiles_y),
                (it.patches_x, it.patches_y), overview)

    cdef tuple view(self, const tinycv_image *src, uint32_t index):
        cdef tinycv_view it
        check(tinycv_recipe_view(self.recipe, src, index, &it))
        return from_view(&it)

    cdef tuple crop_view(self, const tinycv_image *src, const tinycv_crop *crop):
        cdef tinycv_view it
        if tells_all(&crop.geometry):
            return from_geometry(&crop.geometry)
        check(tinycv_recipe_crop_view(self.recipe, src, crop, &it))
        return from_view(&it)

    def geometry(self, tuple frame not None):
        cdef tinycv_image src
        set_frame(&src, frame)
        return self.view(&src, TINYCV_ALL_TILES)

    def tiles(self, tuple frame not None, uint32_t count):
        cdef tinycv_geometry *each
        cdef tinycv_image src
        set_frame(&src, frame)
        each = <tinycv_geometry *>calloc(count + 1, sizeof(tinycv_geometry))
        if not each:
            raise MemoryError
        try:
            check(tinycv_recipe_tiles(self.recipe, &src, each, count))
            return [from_geometry(&each[i]) if tells_all(&each[i])
                    else self.view(&src, i) for i in range(count)]
        finally:
            free(each)

    def reduce(self, tuple frame not None, uint32_t flips):
        """The divisor of a picture's sides, and the recipe for the result."""
        cdef Recipe other = Recipe.__new__(Recipe)
        cdef tinycv_image src
        cdef uint32_t divisor
        set_frame(&src, frame)
        check(tinycv_recipe_reduce(self.recipe, &src, flips, &divisor,
                                   &other.recipe))
        return divisor, other if other.recipe else self

    def flatten(self, Image picture not None):
        with nogil:
            err = tinycv_recipe_flatten(self.recipe, &picture.image)
        check(err)

    def run(self, Context context not None, Image src not None,
            Image dst not None, bint places=False):
        """Returns the geometry, if it places."""
        cdef tinycv_geometry it
        with nogil:
            err = tinycv_recipe_run(context.ctx, self.recipe, &src.image,
                                    &dst.image, &it if places else NULL)
        check(err)
        if places:
            return (from_geometry(&it) if tells_all(&it)
                    else self.view(&src.image, TINYCV_ALL_TILES))

    def run_crops(self, Context context not None, Image src not None,
                  Image dst not None, list given not None, bint strict):
        cdef size_t count = len(given), i
        cdef tinycv_crop *crops = <tinycv_crop *>calloc(count + 1,
                                                        sizeof(tinycv_crop))
        cdef double *transforms = <double *>calloc(count + 1,
                                                   MATRIX * sizeof(double))
        try:
            if not crops or not transforms:
                raise MemoryError
            for i in range(count):
                set_crop(&crops[i], &transforms[MATRIX * i], given[i])
            with nogil:
                err = tinycv_recipe_crops(
                    context.ctx, self.recipe, &src.image, &dst.image, crops,
                    count, TINYCV_CROPS_STRICT if strict else 0)
            check(err)
            return [None if crops[i].status else
                    self.crop_view(&src.image, &crops[i]) for i in range(count)]
        finally:
            free(crops)
            free(transforms)
