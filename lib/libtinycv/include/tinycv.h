/* SPDX-License-Identifier: MIT */
#ifndef TINYCV_H
#define TINYCV_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * DOC: Conventions
 *
 * - A function that returns int gives 0, or a negative errno with a message in
 *   tinycv_last_error(). A refused job has written nothing.
 * - Zero is the default of every member, and NULL that of every ``opts``.
 * - A structure that starts with ``sz`` may grow. Set ``sz`` to its sizeof, as
 *   TINYCV_OPTS() does. A library that is older than the program refuses
 *   members that it does not know, unless they are zero.
 * - Image descriptions and options are read only during the call.
 * - Threads may share contexts and buffers. A batch is for one thread at a time.
 * - After fork(), the node and the buffers that the driver made stay with the
 *   parent. The child may destroy them, and gets -ESTALE if it uses such a
 *   buffer. It opens its own context to use the driver.
 * - File descriptors that are passed in stay the caller's. Those that are
 *   returned are close-on-exec, may be 0, and are the caller's to close.
 */

#define TINYCV_VERSION_MAJOR 1
#define TINYCV_VERSION_MINOR 2
#define TINYCV_VERSION_PATCH 0

/**
 * TINYCV_OPTS() - Declare a structure that starts with its size
 * @type: Its tag, such as tinycv_resize_opts.
 * @name: The variable.
 * @...: Designated initializers of the other members.
 */
#define TINYCV_OPTS(type, name, ...) \
	struct type name = { .sz = sizeof(struct type), __VA_ARGS__ }

struct tinycv;
struct tinycv_batch;
struct tinycv_buffer;
struct tinycv_map;

/**
 * enum tinycv_engine - Where a job runs; the bytes are the same on all
 * @TINYCV_ENGINE_AUTO: The user engine for a job with a plain pointer, or with
 *	no driver; else the engine that is predicted to cost least. That is the
 *	accelerator for most jobs that it can run.
 * @TINYCV_ENGINE_ACCEL: The accelerator.
 * @TINYCV_ENGINE_CPU: The driver, in the calling thread.
 * @TINYCV_ENGINE_USER: The library, in the calling process.
 *
 * A named engine never falls back: the job fails.
 */
enum tinycv_engine {
	TINYCV_ENGINE_AUTO = 0,
	TINYCV_ENGINE_ACCEL = 1,
	TINYCV_ENGINE_CPU = 2,
	TINYCV_ENGINE_USER = 3
};

/* The user engine runs its plain C kernels. */
#define TINYCV_OPEN_SCALAR (1U << 0)

/**
 * struct tinycv_open_opts - Options of tinycv_open()
 * @sz: Size of this structure.
 * @node: Path of the node to use, in place of the best one.
 * @engine: One of &enum tinycv_engine. With auto, the environment variable
 *	``TINYCV_ENGINE`` decides if it is set. With the user engine, a node is
 *	opened only if @node names one.
 * @flags: TINYCV_OPEN_SCALAR, which ``TINYCV_SIMD=scalar`` also sets.
 * @threads: The user engine shares a large job among up to this many threads,
 *	the caller's included; at most 64. 0 means 1. The others start when a job
 *	first needs them, and last as long as the context.
 * @reserved: Zero.
 */
struct tinycv_open_opts {
	size_t sz;
	const char *node;
	uint32_t engine;
	uint32_t flags;
	uint32_t threads;
	uint32_t reserved;
};

/**
 * tinycv_open() - Make a context
 * @ctx: Receives it, or NULL on failure.
 * @opts: Options, or NULL.
 *
 * Takes a node whose accelerator is up, else one with the cpu engine, else no
 * node.
 *
 * Return: 0; -ENODEV if a named engine is not there; -EINVAL for a bad option
 * or environment variable.
 */
int tinycv_open(struct tinycv **ctx, const struct tinycv_open_opts *opts);

/**
 * tinycv_close() - Release a context
 * @ctx: The context, or NULL.
 *
 * It lasts until its buffers and batches have been destroyed too, and its
 * background jobs have ended. This call does not wait for those.
 */
void tinycv_close(struct tinycv *ctx);

/**
 * tinycv_set_engine() - Choose the engine for later jobs
 * @ctx: The context. This call neither opens nor closes a node.
 * @engine: The engine.
 *
 * Return: 0, or -ENODEV if that engine is not there.
 */
int tinycv_set_engine(struct tinycv *ctx, enum tinycv_engine engine);

/**
 * tinycv_last_engine() - Which engine took this thread's last job
 *
 * Return: The engine; TINYCV_ENGINE_AUTO before the thread's first job. One that
 * was refused does not count.
 */
enum tinycv_engine tinycv_last_engine(void);

/**
 * tinycv_last_error() - Why this thread's last failed call failed
 *
 * Return: One line with no newline, such as "dst.width is 20000; the most is
 * 16384". Read it at once: as with errno, this thread's next call may replace
 * it, even one that succeeds. It is for people, and its wording may change;
 * programs have tinycv_last_refusal().
 */
const char *tinycv_last_error(void);

/**
 * tinycv_engine_name() - Name an engine
 * @engine: The engine.
 *
 * Return: "auto", "accel", "cpu" or "user"; NULL for any other number.
 */
const char *tinycv_engine_name(enum tinycv_engine engine);

/**
 * tinycv_version() - The version of the library that is running
 *
 * Return: Major, minor and patch number, such as "1.2.0".
 */
const char *tinycv_version(void);

/**
 * enum tinycv_op - Operations, as bit numbers in &struct tinycv_info
 * @TINYCV_OP_RESIZE: tinycv_resize().
 * @TINYCV_OP_POOL: tinycv_pool().
 * @TINYCV_OP_BORDER: tinycv_border().
 * @TINYCV_OP_LETTERBOX: tinycv_letterbox().
 * @TINYCV_OP_ORIENT: tinycv_orient().
 * @TINYCV_OP_ROTL: tinycv_rotl().
 * @TINYCV_OP_WARP: tinycv_warp().
 * @TINYCV_OP_BLUR: tinycv_blur().
 * @TINYCV_OP_REMAP: tinycv_remap(). Since 1.2.
 * @TINYCV_OP_UNDISTORT: tinycv_undistort(). Since 1.2.
 */
enum tinycv_op {
	TINYCV_OP_RESIZE = 0,
	TINYCV_OP_POOL = 1,
	TINYCV_OP_BORDER = 2,
	TINYCV_OP_LETTERBOX = 3,
	TINYCV_OP_ORIENT = 4,
	TINYCV_OP_ROTL = 5,
	TINYCV_OP_WARP = 6,
	TINYCV_OP_BLUR = 7,
	TINYCV_OP_REMAP = 8,
	TINYCV_OP_UNDISTORT = 9
};

/**
 * enum tinycv_accel_state - The accelerator behind a context
 * @TINYCV_ACCEL_ABSENT: There is none.
 * @TINYCV_ACCEL_UP: It takes jobs.
 * @TINYCV_ACCEL_RETIRED: It would not reset, and takes no more.
 */
enum tinycv_accel_state {
	TINYCV_ACCEL_ABSENT = 0,
	TINYCV_ACCEL_UP = 1,
	TINYCV_ACCEL_RETIRED = 2
};

/**
 * struct tinycv_info - What a context offers
 * @sz: Size of this structure.
 * @node: Path of its node, or NULL. It lasts as long as the context.
 * @accel_ops: Bit n is set if the accel engine runs &enum tinycv_op n. It
 *	may still decline a job for its parameters.
 * @cpu_ops: The operations of the cpu engine, as such bits.
 * @user_ops: The operations of the user engine.
 * @engine: The &enum tinycv_engine that is asked for.
 * @threads: How many the user engine may use.
 * @driver_major: Version of the driver's interface; 0 with no node.
 * @driver_minor: Its minor number.
 * @accel_state: One of &enum tinycv_accel_state.
 * @accel_version: Of the hardware interface: major << 16 | minor, or 0.
 * @cpu_simd: The cpu engine's kernels: "scalar", "avx2", "neon", "dotprod", or "".
 * @user_simd: The user engine's, which may also be "avx512".
 */
struct tinycv_info {
	size_t sz;
	const char *node;
	uint64_t accel_ops;
	uint64_t cpu_ops;
	uint64_t user_ops;
	uint32_t engine;
	uint32_t threads;
	uint32_t driver_major;
	uint32_t driver_minor;
	uint32_t accel_state;
	uint32_t accel_version;
	char cpu_simd[16];
	char user_simd[16];
};

/**
 * struct tinycv_limits - The largest values that are accepted
 * @sz: Size of this structure.
 * @size: Width and height.
 * @channels: Channels.
 * @batch: Images in one &struct tinycv_image.
 * @stride: Bytes between rows.
 * @window: Pooling's kernel, stride, dilation and padding.
 * @ops: Operations in a batch, or crops in a call.
 * @fences: Fences that a batch waits for.
 * @threads: Threads of the user engine.
 * @batch_stride: Bytes between images.
 * @buffer_bytes: Size of one buffer.
 * @scratch_bytes: Working memory of one operation.
 * @work: Cost of a job. A unit is about one element read or written.
 * @user_bytes: Size of all of one user ID's driver buffers; 0 with no node.
 * @user_jobs: One user ID's unfinished accel jobs; 0 with no node.
 */
struct tinycv_limits {
	uint64_t sz;
	uint32_t size;
	uint32_t channels;
	uint32_t batch;
	uint32_t stride;
	uint32_t window;
	uint32_t ops;
	uint32_t fences;
	uint32_t threads;
	uint64_t batch_stride;
	uint64_t buffer_bytes;
	uint64_t scratch_bytes;
	uint64_t work;
	uint64_t user_bytes;
	uint64_t user_jobs;
};

/**
 * struct tinycv_counters - Events so far
 * @sz: Size of this structure.
 * @user_jobs: This context's jobs that the user engine finished.
 * @redone_jobs: This context's jobs that failed and were redone on the CPU.
 * @accel_jobs: Jobs that the accelerator finished. This and the rest count
 *	all users of the node, and are 0 with none.
 * @cpu_jobs: Jobs that the cpu engine finished.
 * @simd_jobs: Those of @cpu_jobs that ran with SIMD kernels.
 * @failed_jobs: Jobs that ended with an error.
 * @fallbacks: Jobs on auto that took the CPU on a node with an accelerator.
 * @resets: Resets after a timeout or a fault.
 * @interrupts: Interrupts from the accelerator.
 * @lost_interrupts: Completions that only the watchdog found.
 * @busy_cycles: Clock cycles that the accelerator spent on jobs.
 */
struct tinycv_counters {
	uint64_t sz;
	uint64_t user_jobs;
	uint64_t redone_jobs;
	uint64_t accel_jobs;
	uint64_t cpu_jobs;
	uint64_t simd_jobs;
	uint64_t failed_jobs;
	uint64_t fallbacks;
	uint64_t resets;
	uint64_t interrupts;
	uint64_t lost_interrupts;
	uint64_t busy_cycles;
};

/**
 * tinycv_get_info() - Ask what a context offers
 * @ctx: The context.
 * @info: Receives the answer. Set its size first.
 *
 * A node that has been unbound counts as none, here and in
 * tinycv_get_limits() and tinycv_get_counters().
 */
int tinycv_get_info(struct tinycv *ctx, struct tinycv_info *info);

/**
 * tinycv_node_problem() - Why a context has no node, though there is one
 * @ctx: The context.
 *
 * A node counts as absent if its driver is older than the library, or if the
 * user may not open it.
 *
 * Return: One line for people, which lasts as long as the context; NULL if the
 * context has a node, or passed none over.
 */
const char *tinycv_node_problem(const struct tinycv *ctx);

/**
 * tinycv_get_limits() - Ask for the limits
 * @ctx: The context.
 * @limits: Receives them. Set its size first.
 */
int tinycv_get_limits(struct tinycv *ctx, struct tinycv_limits *limits);

/**
 * tinycv_get_counters() - Ask for the counters
 * @ctx: The context.
 * @counters: Receives them. Set its size first.
 */
int tinycv_get_counters(struct tinycv *ctx, struct tinycv_counters *counters);

#define TINYCV_ACCESS_READ (1U << 0)
#define TINYCV_ACCESS_WRITE (1U << 1)
#define TINYCV_ACCESS_RW (TINYCV_ACCESS_READ | TINYCV_ACCESS_WRITE)

/**
 * tinycv_buffer_create() - Make a buffer that every engine uses with no copy
 * @ctx: The context in whose jobs it may appear.
 * @size: Its bytes, which start as zeros.
 * @buffer: Receives it, or NULL on failure.
 *
 * With no node, it is memory of the process.
 *
 * Return: 0; -E2BIG or -EDQUOT past a limit; -ENOMEM.
 */
int tinycv_buffer_create(struct tinycv *ctx, uint64_t size,
			 struct tinycv_buffer **buffer);

/* One run of physical memory, for importers that have no IOMMU. */
#define TINYCV_BUFFER_CONTIGUOUS (1U << 0)

/**
 * tinycv_buffer_create_with() - Make a buffer of a particular kind of memory
 * @ctx: The context in whose jobs it may appear.
 * @size: Its bytes, which start as zeros.
 * @flags: TINYCV_BUFFER_CONTIGUOUS, or 0 for tinycv_buffer_create().
 * @buffer: Receives it, or NULL on failure.
 *
 * Contiguous memory comes from the kernel's CMA area. Without one, a buffer is
 * at most the page allocator's largest block, usually 4 MiB.
 *
 * Return: As tinycv_buffer_create(); -EINVAL for an unknown flag. For contiguous
 * memory, -ENODEV with no node, and -ENOMEM if no free run is long enough.
 */
int tinycv_buffer_create_with(struct tinycv *ctx, uint64_t size, uint32_t flags,
			      struct tinycv_buffer **buffer);

/**
 * tinycv_buffer_import() - Make a buffer from a dma-buf
 * @ctx: The context in whose jobs it may appear.
 * @fd: The dma-buf. If it is read-only, so is the buffer.
 * @buffer: Receives it, or NULL on failure.
 *
 * Needs no driver. A dma-buf may be imported any number of times, and each
 * buffer is destroyed separately.
 *
 * Return: 0; -EBADF or -EINVAL if @fd is not a dma-buf.
 */
int tinycv_buffer_import(struct tinycv *ctx, int fd,
			 struct tinycv_buffer **buffer);

/**
 * tinycv_buffer_export() - Share a buffer as a dma-buf
 * @buffer: The buffer.
 * @access: TINYCV_ACCESS_READ or TINYCV_ACCESS_RW.
 * @fd: Receives the dma-buf, or -1 on failure.
 *
 * A buffer has one dma-buf for life, so its first export, or its import, fixes
 * the access of all later ones.
 *
 * Return: 0; -EACCES if the dma-buf's access is not @access; -ENODEV for a
 * buffer that was created with no node.
 */
int tinycv_buffer_export(struct tinycv_buffer *buffer, uint32_t access,
			 int *fd);

/**
 * tinycv_buffer_destroy() - Release a buffer and its mapping
 * @buffer: The buffer, or NULL. Batches and queued jobs keep what they need.
 */
void tinycv_buffer_destroy(struct tinycv_buffer *buffer);

/**
 * tinycv_buffer_size() - The size of a buffer
 * @buffer: The buffer.
 *
 * Return: The bytes that were asked for, or the size of the dma-buf.
 */
uint64_t tinycv_buffer_size(const struct tinycv_buffer *buffer);

/**
 * tinycv_buffer_map() - Get the address of a buffer
 * @buffer: The buffer.
 * @data: Receives its address, the same each time.
 *
 * Touch it only between tinycv_buffer_begin() and tinycv_buffer_end().
 */
int tinycv_buffer_map(struct tinycv_buffer *buffer, void **data);

/**
 * tinycv_buffer_wait() - Wait until no job conflicts with an access
 * @buffer: The buffer.
 * @access: TINYCV_ACCESS_READ waits for writers, and TINYCV_ACCESS_WRITE or
 *	TINYCV_ACCESS_RW for readers too.
 * @timeout_ms: How long at most; negative for no limit.
 *
 * This also holds while the node is being unbound, and afterwards.
 *
 * Return: 0; -ETIME when the time is up; -EACCES for a write to a read-only
 * buffer; -ENOTRECOVERABLE for a quarantined one, which an accelerator that
 * would not stop might still write; -ESTALE for one of the parent process.
 */
int tinycv_buffer_wait(struct tinycv_buffer *buffer, uint32_t access,
		       int timeout_ms);

/**
 * tinycv_buffer_begin() - Wait, and then make the CPU's view current
 * @buffer: The buffer.
 * @access: What the CPU is going to do.
 *
 * Return: As tinycv_buffer_wait() with no time limit.
 */
int tinycv_buffer_begin(struct tinycv_buffer *buffer, uint32_t access);

/**
 * tinycv_buffer_end() - Hand a buffer back to jobs and devices
 * @buffer: The buffer.
 * @access: What tinycv_buffer_begin() was given.
 */
int tinycv_buffer_end(struct tinycv_buffer *buffer, uint32_t access);

/**
 * enum tinycv_type - Element types, all little-endian
 * @TINYCV_TYPE_U8: Unsigned 8 bits.
 * @TINYCV_TYPE_S8: Signed 8 bits, Q7 included.
 * @TINYCV_TYPE_U16: Unsigned 16 bits.
 * @TINYCV_TYPE_S16: Signed 16 bits, Q15 included.
 * @TINYCV_TYPE_U32: Unsigned 32 bits.
 * @TINYCV_TYPE_S32: Signed 32 bits.
 * @TINYCV_TYPE_F16: IEEE 754 binary16.
 * @TINYCV_TYPE_F32: IEEE 754 binary32.
 * @TINYCV_TYPE_BF16: The high half of an f32. Letterbox and warp write it, and
 *	what only moves elements takes it. Since 1.2.
 */
enum tinycv_type {
	TINYCV_TYPE_U8 = 0,
	TINYCV_TYPE_S8 = 1,
	TINYCV_TYPE_U16 = 2,
	TINYCV_TYPE_S16 = 3,
	TINYCV_TYPE_U32 = 4,
	TINYCV_TYPE_S32 = 5,
	TINYCV_TYPE_F16 = 6,
	TINYCV_TYPE_F32 = 7,
	TINYCV_TYPE_BF16 = 8
};

/**
 * enum tinycv_format - Pixel formats, named in memory order
 * @TINYCV_FORMAT_NONE: Interleaved channels with no colour meaning.
 * @TINYCV_FORMAT_GRAY: One channel.
 * @TINYCV_FORMAT_RGB: Three interleaved channels.
 * @TINYCV_FORMAT_BGR: Three interleaved channels.
 * @TINYCV_FORMAT_RGBA: Four interleaved channels.
 * @TINYCV_FORMAT_BGRA: Four interleaved channels.
 * @TINYCV_FORMAT_NV12: A Y plane, and one of U, V pairs at half the size.
 * @TINYCV_FORMAT_NV21: As NV12, with V, U pairs.
 * @TINYCV_FORMAT_I420: A Y plane, then U and V planes at half the size.
 * @TINYCV_FORMAT_YUYV: Y0, U, Y1, V for each two pixels.
 * @TINYCV_FORMAT_UYVY: U, Y0, V, Y1 for each two pixels.
 * @TINYCV_FORMAT_RGB_PLANAR: R, G and B planes.
 * @TINYCV_FORMAT_BGR_PLANAR: B, G and R planes.
 * @TINYCV_FORMAT_NV16: As NV12, with the pairs at half the width alone.
 * @TINYCV_FORMAT_NV24: As NV12, with a pair for every pixel.
 * @TINYCV_FORMAT_YV12: As I420, with V before U.
 * @TINYCV_FORMAT_P010: As NV12, with 16-bit samples whose high byte is used.
 * @TINYCV_FORMAT_GRAY16: Gray of u16. An image may leave its type at 0.
 * @TINYCV_FORMAT_I422: As I420, with U and V at half the width alone.
 * @TINYCV_FORMAT_I444: As I420, with U and V for every pixel.
 * @TINYCV_FORMAT_I440: As I420, with U and V at half the height alone.
 * @TINYCV_FORMAT_I010: As I420, with 10 bits in the low end of two bytes for
 *	each sample. Only bits 2 to 9 are used.
 * @TINYCV_FORMAT_I210: As I422, with the samples of I010.
 * @TINYCV_FORMAT_I410: As I444, with the samples of I010.
 * @TINYCV_FORMAT_NV61: As NV16, with V, U pairs.
 * @TINYCV_FORMAT_NV42: As NV24, with V, U pairs.
 * @TINYCV_FORMAT_YVYU: Y0, V, Y1, U for each two pixels.
 * @TINYCV_FORMAT_VYUY: V, Y0, U, Y1 for each two pixels.
 * @TINYCV_FORMAT_Y210: As YUYV, with the samples of P010.
 * @TINYCV_FORMAT_AYUV: An unused byte, Y, U and V for each pixel.
 * @TINYCV_FORMAT_VUYA: V, U, Y and an unused byte for each pixel.
 * @TINYCV_FORMAT_ARGB: Four interleaved channels of u8.
 * @TINYCV_FORMAT_ABGR: Four interleaved channels of u8.
 * @TINYCV_FORMAT_BAYER_RGGB: A mosaic of u8: R, G in even rows, G, B in odd ones.
 * @TINYCV_FORMAT_BAYER_BGGR: A mosaic of u8: B, G in even rows, G, R in odd ones.
 * @TINYCV_FORMAT_BAYER_GRBG: A mosaic of u8: G, R in even rows, B, G in odd ones.
 * @TINYCV_FORMAT_BAYER_GBRG: A mosaic of u8: G, B in even rows, R, G in odd ones.
 *
 * Halved sizes round up. YUV has the type u8, with 10 bits too. It is read and
 * written by resize, letterbox and warp only; see tinycv_resize().
 * Planar RGB is read and written by those three only, and is u8 in a resize. A
 * resize writes it from a source that states its format. ARGB, ABGR and Bayer are
 * for those three only too. Bayer is only a source, and is never interlaced.
 */
enum tinycv_format {
	TINYCV_FORMAT_NONE = 0,
	TINYCV_FORMAT_GRAY = 1,
	TINYCV_FORMAT_RGB = 2,
	TINYCV_FORMAT_BGR = 3,
	TINYCV_FORMAT_RGBA = 4,
	TINYCV_FORMAT_BGRA = 5,
	TINYCV_FORMAT_NV12 = 6,
	TINYCV_FORMAT_NV21 = 7,
	TINYCV_FORMAT_I420 = 8,
	TINYCV_FORMAT_YUYV = 9,
	TINYCV_FORMAT_UYVY = 10,
	TINYCV_FORMAT_RGB_PLANAR = 11,
	TINYCV_FORMAT_BGR_PLANAR = 12,
	TINYCV_FORMAT_NV16 = 13,
	TINYCV_FORMAT_NV24 = 14,
	TINYCV_FORMAT_YV12 = 15,
	TINYCV_FORMAT_P010 = 16,
	TINYCV_FORMAT_GRAY16 = 17,
	TINYCV_FORMAT_I422 = 18,
	TINYCV_FORMAT_I444 = 19,
	TINYCV_FORMAT_I440 = 20,
	TINYCV_FORMAT_I010 = 21,
	TINYCV_FORMAT_I210 = 22,
	TINYCV_FORMAT_I410 = 23,
	TINYCV_FORMAT_NV61 = 24,
	TINYCV_FORMAT_NV42 = 25,
	TINYCV_FORMAT_YVYU = 26,
	TINYCV_FORMAT_VYUY = 27,
	TINYCV_FORMAT_Y210 = 28,
	TINYCV_FORMAT_AYUV = 29,
	TINYCV_FORMAT_VUYA = 30,
	TINYCV_FORMAT_ARGB = 31,
	TINYCV_FORMAT_ABGR = 32,
	TINYCV_FORMAT_BAYER_RGGB = 33,
	TINYCV_FORMAT_BAYER_BGGR = 34,
	TINYCV_FORMAT_BAYER_GRBG = 35,
	TINYCV_FORMAT_BAYER_GBRG = 36
};

/**
 * enum tinycv_matrix - How YUV and RGB relate
 * @TINYCV_MATRIX_BT601: ITU-R BT.601.
 * @TINYCV_MATRIX_BT709: ITU-R BT.709.
 */
enum tinycv_matrix {
	TINYCV_MATRIX_BT601 = 0,
	TINYCV_MATRIX_BT709 = 1
};

/**
 * enum tinycv_range - The span of YUV values
 * @TINYCV_RANGE_LIMITED: Luma 16 to 235, chroma 16 to 240.
 * @TINYCV_RANGE_FULL: 0 to 255.
 */
enum tinycv_range {
	TINYCV_RANGE_LIMITED = 0,
	TINYCV_RANGE_FULL = 1
};

/**
 * enum tinycv_fields - Whether a frame is interlaced
 * @TINYCV_FIELDS_NONE: It is progressive.
 * @TINYCV_FIELDS_TOP_FIRST: Rows 0, 2, 4... were taken first.
 * @TINYCV_FIELDS_BOTTOM_FIRST: Rows 1, 3, 5... were taken first.
 *
 * Letterbox, warp and resize read only the first field, and stretch it to the
 * frame's height: sizes, crops, transforms and boxes all count the frame's rows.
 * If the destination of a resize is interlaced too, each field is converted and
 * scaled alone. The other operations take the rows as they lie.
 *
 * Each field is a whole image, so the chroma planes of interlaced 4:2:0 have an
 * even number of rows: 244 for a height of 486, as in GStreamer.
 */
enum tinycv_fields {
	TINYCV_FIELDS_NONE = 0,
	TINYCV_FIELDS_TOP_FIRST = 1,
	TINYCV_FIELDS_BOTTOM_FIRST = 2
};

#define TINYCV_MAX_PLANES 3

/* The plane lies in the dma-buf that its fd names. */
#define TINYCV_PLANE_DMABUF (1U << 0)
/*
 * A hint that the CPU reads this memory without its caches. On any plane of a
 * source, it makes resize and letterbox copy each row before they work on it.
 */
#define TINYCV_PLANE_UNCACHED (1U << 1)

/**
 * struct tinycv_plane - Where the rows of an image lie
 * @data: Memory of the process.
 * @buffer: A buffer.
 * @offset: Bytes from the start of the memory to the first row.
 * @stride: Bytes from one row to the next. 0 means packed rows, or in a later
 *	plane the first plane's stride if that is set: halved for U and V planes of
 *	half the width, and doubled for NV24 and NV42.
 * @flags: TINYCV_PLANE_DMABUF and TINYCV_PLANE_UNCACHED.
 * @fd: With the first of those, a dma-buf. It is imported for each job, so
 *	tinycv_buffer_import() is faster for one that many jobs use.
 * @reserved: Zero.
 *
 * The first plane names one of @data, @buffer and @fd. A later plane that
 * names none shares the memory of the plane before it, and if its @offset is 0
 * comes right after that plane. Nothing has to be aligned, and the bytes
 * between rows are neither read nor written.
 */
struct tinycv_plane {
	void *data;
	struct tinycv_buffer *buffer;
	uint64_t offset;
	uint32_t stride;
	uint32_t flags;
	int32_t fd;
	uint32_t reserved;
};

/**
 * struct tinycv_image - An image, or several of one shape
 * @planes: As many as @format has. The rest are zero.
 * @width: Pixels in a row.
 * @height: Rows.
 * @channels: Elements in a pixel. With a @format it may be 0.
 * @type: One of &enum tinycv_type.
 * @format: One of &enum tinycv_format.
 * @matrix: For YUV, one of &enum tinycv_matrix.
 * @range: For YUV, one of &enum tinycv_range.
 * @batch: Number of images, equal in source and destination. 0 means 1.
 * @batch_stride: Bytes from one image to the next, in every plane. With 0,
 *	each image comes right after the one before.
 * @aspect_x: A pixel is shown this wide for a height of @aspect_y, such as 64
 *	to 45. If either is 0, pixels are square. A letterbox places its source by
 *	the shape that is shown; crops and boxes still count stored pixels.
 * @aspect_y: See @aspect_x.
 * @fields: One of &enum tinycv_fields.
 * @reserved: Zero.
 */
struct tinycv_image {
	struct tinycv_plane planes[TINYCV_MAX_PLANES];
	uint32_t width;
	uint32_t height;
	uint32_t channels;
	uint32_t type;
	uint32_t format;
	uint32_t matrix;
	uint32_t range;
	uint32_t batch;
	uint64_t batch_stride;
	uint32_t aspect_x;
	uint32_t aspect_y;
	uint32_t fields;
	uint32_t reserved[3];
};

/**
 * tinycv_image_size() - How much memory an image needs
 * @image: The image. It does not have to name any memory yet.
 * @size: Receives the bytes from the start of the first plane's memory to the
 *	end of the last row in it, that row's stride included.
 *
 * Return: 0; -EINVAL or -EOPNOTSUPP for a shape that no job would take.
 */
int tinycv_image_size(const struct tinycv_image *image, uint64_t *size);

/**
 * struct tinycv_rect - A rectangle in an image; all zero means all of it
 * @x: Left column.
 * @y: Top row.
 * @width: Columns.
 * @height: Rows.
 *
 * Where a flag lets it leave its image, @x and @y hold int32_t values.
 */
struct tinycv_rect {
	uint32_t x;
	uint32_t y;
	uint32_t width;
	uint32_t height;
};

/**
 * struct tinycv_edges - A size in pixels for each side of an image
 * @top: Rows above.
 * @right: Columns after.
 * @bottom: Rows below.
 * @left: Columns before.
 */
struct tinycv_edges {
	uint32_t top;
	uint32_t right;
	uint32_t bottom;
	uint32_t left;
};

/**
 * enum tinycv_filter - Resize filters
 * @TINYCV_FILTER_LINEAR: Bilinear; every type but u32, s32 and bf16.
 * @TINYCV_FILTER_NEAREST: Nearest pixel; every type.
 * @TINYCV_FILTER_AREA: Mean weighted by coverage; 8-bit and 16-bit integers,
 *	half-pixel coordinates.
 * @TINYCV_FILTER_ANTIALIAS: A triangle as wide as the reduction; 8-bit and
 *	16-bit integers, half-pixel coordinates.
 * @TINYCV_FILTER_BICUBIC: Pillow's bicubic; 8-bit and 16-bit integers, up to
 *	four channels, half-pixel coordinates.
 * @TINYCV_FILTER_PILLOW_BILINEAR: Pillow's bilinear, which widens with the
 *	reduction. It takes what bicubic takes. Since 1.2.
 * @TINYCV_FILTER_LANCZOS: Pillow's Lanczos, with three lobes. It takes what
 *	bicubic takes. Since 1.2.
 */
enum tinycv_filter {
	TINYCV_FILTER_LINEAR = 0,
	TINYCV_FILTER_NEAREST = 1,
	TINYCV_FILTER_AREA = 2,
	TINYCV_FILTER_ANTIALIAS = 3,
	TINYCV_FILTER_BICUBIC = 4,
	TINYCV_FILTER_PILLOW_BILINEAR = 5,
	TINYCV_FILTER_LANCZOS = 6
};

/**
 * enum tinycv_coords - Where output x of D lies among S source pixels
 * @TINYCV_COORDS_HALF_PIXEL: At (x + 0.5) S / D - 0.5.
 * @TINYCV_COORDS_ALIGN_CORNERS: At x (S - 1) / (D - 1).
 * @TINYCV_COORDS_ASYMMETRIC: At x S / D.
 */
enum tinycv_coords {
	TINYCV_COORDS_HALF_PIXEL = 0,
	TINYCV_COORDS_ALIGN_CORNERS = 1,
	TINYCV_COORDS_ASYMMETRIC = 2
};

/**
 * struct tinycv_resize_opts - Options of tinycv_resize()
 * @sz: Size of this structure.
 * @crop: The part of the source to take. Sampling clamps to its edges.
 * @filter: One of &enum tinycv_filter.
 * @coords: One of &enum tinycv_coords.
 */
struct tinycv_resize_opts {
	size_t sz;
	struct tinycv_rect crop;
	uint32_t filter;
	uint32_t coords;
};

/**
 * tinycv_resize() - Scale an image
 * @ctx: The context.
 * @src: What is read.
 * @dst: What is written. It does not overlap @src.
 * @opts: Options, or NULL.
 *
 * Colours are converted if @src is YUV, or if the two have different formats;
 * @dst is then u8, in any format but Bayer. Otherwise type and channels are
 * equal: with no format, channels have no meaning and keep their order.
 *
 * A YUV @dst is written with its own matrix and range. If a YUV @src has the same,
 * each plane is scaled alone, and 10 bits stay 10. Any other way passes through 8
 * bits, so from more than 8 into 10 it is refused. Letterbox and warp do likewise.
 *
 * Like every operation, it returns when the job has ended.
 *
 * Return: 0; -EINVAL, -EOPNOTSUPP, -E2BIG or -EACCES for a refusal; else as
 * tinycv_batch_run().
 */
int tinycv_resize(struct tinycv *ctx, const struct tinycv_image *src,
		  const struct tinycv_image *dst,
		  const struct tinycv_resize_opts *opts);

/**
 * enum tinycv_pool_mode - What a pooling window yields
 * @TINYCV_POOL_MAX: Its largest element.
 * @TINYCV_POOL_AVG: Its mean.
 * @TINYCV_POOL_L2: The root of its mean square.
 */
enum tinycv_pool_mode {
	TINYCV_POOL_MAX = 0,
	TINYCV_POOL_AVG = 1,
	TINYCV_POOL_L2 = 2
};

/* Round the output size up. */
#define TINYCV_POOL_CEIL (1U << 0)
/* Padding counts towards the divisor of avg and l2. */
#define TINYCV_POOL_COUNT_PAD (1U << 1)
/* The window is the whole image. Kernel, stride, dilation and padding are 0. */
#define TINYCV_POOL_GLOBAL (1U << 2)

/**
 * struct tinycv_pool_opts - Options of tinycv_pool()
 * @sz: Size of this structure.
 * @mode: One of &enum tinycv_pool_mode.
 * @flags: TINYCV_POOL_CEIL, TINYCV_POOL_COUNT_PAD, TINYCV_POOL_GLOBAL.
 * @kernel_x: Taps across.
 * @kernel_y: Taps down.
 * @stride_x: Columns between windows. 0 means @kernel_x.
 * @stride_y: Rows between windows. 0 means @kernel_y.
 * @dilation_x: Columns between taps. 0 means 1.
 * @dilation_y: Rows between taps. 0 means 1.
 * @padding: Room around the source that windows may cover.
 */
struct tinycv_pool_opts {
	size_t sz;
	uint32_t mode;
	uint32_t flags;
	uint32_t kernel_x;
	uint32_t kernel_y;
	uint32_t stride_x;
	uint32_t stride_y;
	uint32_t dilation_x;
	uint32_t dilation_y;
	struct tinycv_edges padding;
};

/**
 * tinycv_pool_size() - The size of a pooling's output
 * @src: The source. Only its width and height are looked at.
 * @opts: The windows.
 * @width: Receives the columns.
 * @height: Receives the rows.
 *
 * Return: 0, or -EINVAL if an option is out of range or no window fits.
 */
int tinycv_pool_size(const struct tinycv_image *src,
		     const struct tinycv_pool_opts *opts, uint32_t *width,
		     uint32_t *height);

/**
 * tinycv_pool() - Reduce windows of each channel
 * @ctx: The context.
 * @src: What is read; any type but u32, s32 and bf16.
 * @dst: What is written, of the size that tinycv_pool_size() gives.
 * @opts: The windows.
 *
 * Return: As tinycv_resize().
 */
int tinycv_pool(struct tinycv *ctx, const struct tinycv_image *src,
		const struct tinycv_image *dst,
		const struct tinycv_pool_opts *opts);

/**
 * enum tinycv_border_mode - What surrounds the pixels abcd
 * @TINYCV_BORDER_CONSTANT: vv abcd vv
 * @TINYCV_BORDER_REPLICATE: aa abcd dd
 * @TINYCV_BORDER_REFLECT: ba abcd dc
 * @TINYCV_BORDER_REFLECT101: cb abcd cb
 * @TINYCV_BORDER_WRAP: cd abcd ab
 */
enum tinycv_border_mode {
	TINYCV_BORDER_CONSTANT = 0,
	TINYCV_BORDER_REPLICATE = 1,
	TINYCV_BORDER_REFLECT = 2,
	TINYCV_BORDER_REFLECT101 = 3,
	TINYCV_BORDER_WRAP = 4
};

/**
 * struct tinycv_border_opts - Options of tinycv_border()
 * @sz: Size of this structure.
 * @size: The border.
 * @mode: One of &enum tinycv_border_mode.
 * @reserved: Zero.
 * @value: For the constant mode, a number for each channel; with more than
 *	four channels, the first for all. Entries that are not needed are
 *	ignored. Floats are rounded to nearest. A number that an integer type
 *	does not hold, or that overflows a float, is refused.
 */
struct tinycv_border_opts {
	uint64_t sz;
	struct tinycv_edges size;
	uint32_t mode;
	uint32_t reserved;
	double value[4];
};

/**
 * tinycv_border() - Surround an image
 * @ctx: The context.
 * @src: What is copied to the middle, or NULL if it is in @dst already.
 * @dst: What is written. Its size includes the border.
 * @opts: The border.
 *
 * Return: As tinycv_resize().
 */
int tinycv_border(struct tinycv *ctx, const struct tinycv_image *src,
		  const struct tinycv_image *dst,
		  const struct tinycv_border_opts *opts);

/* Fill the whole destination, whatever that does to the aspect ratio. */
#define TINYCV_LETTERBOX_STRETCH (1U << 0)
/* Fill the whole destination, keep the aspect ratio, and cut off the excess. */
#define TINYCV_LETTERBOX_COVER (1U << 1)
/* Put the content at (0, 0), not in the centre. */
#define TINYCV_LETTERBOX_TOP_LEFT (1U << 2)
/* The content may leave the destination. */
#define TINYCV_LETTERBOX_OVERHANG (1U << 3)
/* The crop may leave the source, which the fill surrounds. */
#define TINYCV_LETTERBOX_PAD_CROP (1U << 4)
/*
 * Scale each plane of a YUV source alone, and then convert. This is less work,
 * and gives other bytes. A crop that leaves the source is still converted first.
 */
#define TINYCV_LETTERBOX_SCALE_FIRST (1U << 5)
/* Centre as transformers does: the destination starts at floor(excess / 2). */
#define TINYCV_LETTERBOX_CENTER_FLOOR (1U << 6)
/* Content that would be larger than the crop keeps the crop's size. */
#define TINYCV_LETTERBOX_NO_ENLARGE (1U << 7)
/*
 * Each element of the bars is 0, or the zero point of a quantised tensor. It
 * excludes a fill and a padded crop.
 */
#define TINYCV_LETTERBOX_ZERO_FILL (1U << 8)

/**
 * struct tinycv_packing - A tensor of patches, or of padded pixels
 * @format: The channels of a patch: any that a letterbox's destination may have.
 *	A planar patch is C x @repeat x H x W, and another @repeat x H x W x C.
 * @patch_width: Pixels across a patch. 0 means 1, here and below.
 * @patch_height: Pixels down.
 * @merge: Each block of this many patches across and down lies together, row by
 *	row.
 * @repeat: How often a patch is repeated, for models that take it as a video's.
 * @reserved: Zero.
 *
 * The destination has no format. Each of its pixels is a patch, with zeros in any
 * channels that are left over, and each of its rows is a row of whole blocks. So
 * content is placed on a canvas of width / @merge * @patch_width by height * @merge *
 * @patch_height pixels, which is limited as an image's size is. Placements and
 * geometries count its pixels. With only @format set, a destination of 4, 8 or 16
 * channels is NHWC4, NHWC8 or NHWC16.
 */
struct tinycv_packing {
	uint32_t format;
	uint32_t patch_width;
	uint32_t patch_height;
	uint32_t merge;
	uint32_t repeat;
	uint32_t reserved[3];
};

/**
 * enum tinycv_lens_model - How a lens bends a picture
 * @TINYCV_LENS_STANDARD: As in OpenCV's initUndistortRectifyMap().
 * @TINYCV_LENS_FISHEYE: As in OpenCV's fisheye module.
 */
enum tinycv_lens_model {
	TINYCV_LENS_STANDARD = 0,
	TINYCV_LENS_FISHEYE = 1
};

/**
 * struct tinycv_lens - A camera's calibration
 * @camera: fx, fy, cx and cy of OpenCV's camera matrix, in pixels.
 * @distortion: k1, k2, p1, p2, k3, k4, k5 and k6; for a fisheye, k1 to k4. The
 *	rest are zero.
 * @model: One of &enum tinycv_lens_model.
 * @width: Of the frames that were calibrated. Any other size is refused. With 0,
 *	a frame is refused if cx and cy are so far from its centre that they seem
 *	to be for another size.
 * @height: Of those frames.
 * @reserved: Zero.
 *
 * The undistorted picture has the frame's size and the same camera matrix.
 */
struct tinycv_lens {
	double camera[4];
	double distortion[8];
	uint32_t model;
	uint32_t width;
	uint32_t height;
	uint32_t reserved[5];
};

/**
 * struct tinycv_letterbox_opts - Options of tinycv_letterbox()
 * @sz: Size of this structure.
 * @fill: R, G and B of the bars, before values are mapped, in the source's units.
 *	NULL means 114, or 114 * 257 for a u16 source.
 * @mean: A number for each colour of the destination (three, or one for gray),
 *	in output order. NULL means 0. For an s8 destination with no @scale or
 *	@zero_point it means 128, or 32768 * rescale for a u16 source. From
 *	u16, the same holds for s16.
 * @stddev: As many divisors; NULL means 1. A value v becomes
 *	(v * rescale - mean) / stddev, computed in doubles, rounded to nearest with
 *	ties to even, and for integers saturated.
 * @table: In place of that formula, 256 elements of the destination's type for
 *	each colour in turn: what 0 to 255 become. Not for a u16 source.
 * @crop: The part of the source to take.
 * @content: The part of the destination that receives it. All zero means the
 *	largest that keeps the aspect ratio, centred.
 * @filter: One of &enum tinycv_filter.
 * @coords: One of &enum tinycv_coords.
 * @flags: The TINYCV_LETTERBOX flags. Stretch, cover, @short_side and @content
 *	exclude one another.
 * @reserved: Zero.
 * @turns: Clockwise quarter turns of the crop, 0 to 3.
 * @flips: The flags of tinycv_orient(), which apply after @turns.
 * @short_side: If not 0, scale the crop's shorter side to this and take the
 *	centre, as torchvision's Resize and CenterCrop do.
 * @zero_point: For an integer type, added after the rounding.
 * @scale: For an integer type, one positive number that divides a value before it
 *	is rounded. NULL means 1.
 * @rescale: Multiplies a value first: 1.0 / 255 if @mean and @stddev are for
 *	values of 0 to 1. With 0 it is 1, unless they seem to be in other units
 *	than the source, which is refused.
 * @fill16: In place of @fill, for values of up to 65535.
 * @packing: How the destination holds patches or padded pixels, or NULL.
 * @lens: If not NULL, the frame is undistorted in the same pass, and @crop is a
 *	part of the undistorted picture. That takes the linear or the nearest filter
 *	and half-pixel coordinates, and excludes scaling first and a list of crops.
 *	See tinycv_undistort().
 *
 * A formula is also refused if it would leave an integer destination fewer than
 * 16 levels, or clip over a third of the values 0 to 255. A @table may do either.
 *
 * For a u16 source the formula is computed in f32, to within two units in the last
 * place. With none, a float is the value itself, u8 its high byte, s8 that less
 * 128, and s16 the value less 32768. An f16 destination is refused if any value would
 * overflow it.
 */
struct tinycv_letterbox_opts {
	size_t sz;
	const uint8_t *fill;
	const double *mean;
	const double *stddev;
	const void *table;
	uint32_t filter;
	uint32_t coords;
	struct tinycv_rect crop;
	struct tinycv_rect content;
	uint32_t flags;
	uint32_t reserved;
	uint32_t turns;
	uint32_t flips;
	uint32_t short_side;
	int32_t zero_point;
	const double *scale;
	double rescale;
	const uint16_t *fill16;
	const struct tinycv_packing *packing;
	const struct tinycv_lens *lens;
};

/**
 * struct tinycv_placement - Where a letterbox put what
 * @crop: The part of the source that it took.
 * @content: The part of the destination that holds it.
 *
 * Either may leave its image. It cannot tell of turns and flips, for which there
 * is &struct tinycv_geometry.
 */
struct tinycv_placement {
	struct tinycv_rect crop;
	struct tinycv_rect content;
};

/**
 * tinycv_letterbox() - Turn a frame into a tensor in one pass
 * @ctx: The context.
 * @src: A frame of u8 or u16. With no format, 1, 3 or 4 channels are gray, RGB or
 *	RGBA.
 * @dst: u8, s8, s16, f16, bf16 or f32. YUV takes no formula, zero fill or packing,
 *	and ARGB and ABGR are u8 with no packing. Alpha is the source's
 *	or else opaque, and has no formula: a float has its value, up to 65504 in f16,
 *	u8 its highest byte, s8 that less 128, and s16 its value, less 32768 from u16.
 * @opts: Options, or NULL.
 * @placement: Receives the rectangles that were applied, or NULL. With turns,
 *	flips or a lens it has to be NULL.
 *
 * The steps are: convert, crop, orient, resize, place, order the channels, and
 * map the values.
 *
 * Return: As tinycv_resize().
 */
int tinycv_letterbox(struct tinycv *ctx, const struct tinycv_image *src,
		     const struct tinycv_image *dst,
		     const struct tinycv_letterbox_opts *opts,
		     struct tinycv_placement *placement);

/**
 * tinycv_letterbox_crops() - Cut many crops of a frame into a tensor, as one job
 * @ctx: The context.
 * @src: One frame.
 * @dst: At least @count images. Image n receives crop n; the rest are
 *	not written.
 * @opts: Options, whose own crop is zero, or NULL.
 * @crops: The parts of @src. An empty one is refused, even if it is all zero.
 * @count: How many. Each is one operation. With 0, nothing is done.
 * @placements: Receives @count pairs of rectangles, or NULL.
 *
 * Return: As tinycv_resize().
 */
int tinycv_letterbox_crops(struct tinycv *ctx, const struct tinycv_image *src,
			   const struct tinycv_image *dst,
			   const struct tinycv_letterbox_opts *opts,
			   const struct tinycv_rect *crops, size_t count,
			   struct tinycv_placement *placements);

/**
 * struct tinycv_box - Corners in pixels, where (0, 0) is an image's own corner
 * @x0: Left edge.
 * @y0: Top edge.
 * @x1: Right edge.
 * @y1: Bottom edge.
 */
struct tinycv_box {
	float x0;
	float y0;
	float x1;
	float y1;
};

/**
 * tinycv_boxes_to_source() - Map boxes from a tensor back to its frame
 * @placement: What the letterbox returned.
 * @boxes: Changed in place. What lies in the bars is clipped away.
 * @count: How many.
 *
 * Return: 0, or -EINVAL if @placement is empty.
 */
int tinycv_boxes_to_source(const struct tinycv_placement *placement,
			   struct tinycv_box *boxes, size_t count);

/**
 * struct tinycv_point - A position, in the units of &struct tinycv_box
 * @x: Across.
 * @y: Down.
 */
struct tinycv_point {
	float x;
	float y;
};

/**
 * struct tinycv_geometry - How a tensor relates to its frame
 * @placement: The rectangles. For a warp, the whole of both images.
 * @to_source: Point (x, y) of the tensor is (m0 x + m1 y + m2, m3 x + m4 y + m5)
 *	of the frame.
 * @bounds: The part of the frame that lies in the crop.
 *
 * It cannot tell of a perspective or a lens, for which there is &struct
 * tinycv_view. @to_source is then NaN, and mapping through it is refused.
 */
struct tinycv_geometry {
	struct tinycv_placement placement;
	double to_source[6];
	struct tinycv_box bounds;
};

/**
 * tinycv_letterbox_geometry() - What a letterbox does, without running it
 * @src: The frame. Only its size and the shape of its pixels are looked at.
 * @dst: The tensor. Only its width and height are looked at, and with a packing
 *	its format and channels.
 * @opts: Options, or NULL.
 * @geometry: Receives the answer.
 *
 * Return: 0, or as tinycv_letterbox() for a size or a placing that it would
 * refuse. The mapping of values is not checked.
 */
int tinycv_letterbox_geometry(const struct tinycv_image *src,
			      const struct tinycv_image *dst,
			      const struct tinycv_letterbox_opts *opts,
			      struct tinycv_geometry *geometry);

/**
 * tinycv_letterbox_shrink() - Trim the bars, as YOLO's rectangular mode does
 * @src: The frame. Only its size and the shape of its pixels are looked at.
 * @dst: The largest tensor. Each side loses whole multiples of @multiple, for as
 *	long as the content fits. With a packing, that is done to its canvas.
 * @opts: Options that fit the content inside @dst. They are changed to name that
 *	content, for a tinycv_letterbox() of frames of this size.
 * @multiple: At least 1. With a packing, a multiple of both sides of a block.
 *
 * Return: 0 or -EINVAL.
 */
int tinycv_letterbox_shrink(const struct tinycv_image *src,
			    struct tinycv_image *dst,
			    struct tinycv_letterbox_opts *opts,
			    uint32_t multiple);

/**
 * tinycv_map_points() - Map points from a tensor back to its frame
 * @geometry: Of the tensor.
 * @points: Changed in place. They are not clipped.
 * @count: How many.
 *
 * Return: 0 or -EINVAL.
 */
int tinycv_map_points(const struct tinycv_geometry *geometry,
		      struct tinycv_point *points, size_t count);

/**
 * tinycv_map_boxes() - Map boxes from a tensor back to its frame
 * @geometry: Of the tensor.
 * @boxes: Each becomes the smallest upright box that holds it, clipped to
 *	&tinycv_geometry.bounds.
 * @count: How many.
 *
 * Return: 0 or -EINVAL.
 */
int tinycv_map_boxes(const struct tinycv_geometry *geometry,
		     struct tinycv_box *boxes, size_t count);

/* The transform maps the destination to the source. */
#define TINYCV_WARP_INVERSE (1U << 0)
/* The transform has nine numbers, as OpenCV's warpPerspective() takes them. */
#define TINYCV_WARP_PERSPECTIVE (1U << 1)
/*
 * A crop's transform is x and y of four corners in the frame, in the units of
 * &struct tinycv_point. They are its top left, top right, bottom right and bottom
 * left, so they go clockwise round a convex shape. It is straightened, to the longer
 * of each two opposite sides, and then placed as a frame of that size would be.
 */
#define TINYCV_CROP_CORNERS (1U << 2)

/**
 * struct tinycv_crop - One of the crops of tinycv_letterbox_each()
 * @rect: The part of the frame. All zero is empty here, not the whole.
 * @transform: If not NULL, the crop is a warp with these six numbers, and @rect
 *	is ignored. The fill surrounds the frame, and the options on placing and
 *	orienting do not apply. Any filter but nearest means linear.
 * @flags: TINYCV_WARP_INVERSE and TINYCV_WARP_PERSPECTIVE, or TINYCV_CROP_CORNERS.
 *	With either of the last two, @transform has nine or eight numbers, and the
 *	filter has to be linear or nearest.
 * @status: Receives 0; -ENODATA if @rect is empty; or why it was refused.
 * @geometry: Receives its geometry, if @status is 0.
 */
struct tinycv_crop {
	struct tinycv_rect rect;
	const double *transform;
	uint32_t flags;
	int32_t status;
	struct tinycv_geometry geometry;
};

/**
 * tinycv_letterbox_each() - As tinycv_letterbox_crops(), but each can fail alone
 * @ctx: The context.
 * @src: One frame.
 * @dst: At least @count images. That of a crop that fails is not written.
 * @opts: Options, whose own crop is zero, or NULL.
 * @crops: The crops, and their results. tinycv_last_error() tells of the last
 *	one that failed.
 * @count: How many, at most 256.
 *
 * Return: 0 even if crops failed. A fault that they share is as in
 * tinycv_resize(), and is then the status of each.
 */
int tinycv_letterbox_each(struct tinycv *ctx, const struct tinycv_image *src,
			  const struct tinycv_image *dst,
			  const struct tinycv_letterbox_opts *opts,
			  struct tinycv_crop *crops, size_t count);

/**
 * struct tinycv_view - A geometry that can also tell of a perspective and a lens
 * @geometry: With a lens, it leads to the undistorted picture.
 * @divisor: Both results of &tinycv_geometry.to_source are divided by
 *	d0 x + d1 y + d2. All zero means 1.
 * @lens: Leads from the undistorted picture to the frame. All zero means none.
 * @width: Of the tensor, in pixels.
 * @height: Of the tensor.
 * @frame_width: Of the frame.
 * @frame_height: Of the frame.
 * @reserved: Zero.
 *
 * It holds only numbers, so it can be stored, or made from a geometry and sizes.
 */
struct tinycv_view {
	struct tinycv_geometry geometry;
	double divisor[3];
	struct tinycv_lens lens;
	uint32_t width;
	uint32_t height;
	uint32_t frame_width;
	uint32_t frame_height;
	uint32_t reserved[8];
};

/**
 * tinycv_letterbox_view() - As tinycv_letterbox_geometry(), for a view
 * @src: The frame.
 * @dst: The tensor.
 * @opts: Options, or NULL.
 * @crop: One of the crops of tinycv_letterbox_each(), or NULL.
 * @view: Receives the answer.
 *
 * Return: As tinycv_letterbox_geometry(), or as the status of @crop.
 */
int tinycv_letterbox_view(const struct tinycv_image *src,
			  const struct tinycv_image *dst,
			  const struct tinycv_letterbox_opts *opts,
			  const struct tinycv_crop *crop,
			  struct tinycv_view *view);

/**
 * tinycv_view_points() - As tinycv_map_points(), through a view
 * @view: Of the tensor.
 * @points: Changed in place. One becomes NaN if it lies beyond a perspective's
 *	horizon, or so far outside the picture that a lens's model folds back.
 * @count: How many.
 *
 * Return: 0 or -EINVAL.
 */
int tinycv_view_points(const struct tinycv_view *view,
		       struct tinycv_point *points, size_t count);

/**
 * tinycv_view_boxes() - As tinycv_map_boxes(), through a view
 * @view: Of the tensor.
 * @boxes: Each becomes the smallest upright box in the frame that holds it,
 *	with its sides as a lens bends them.
 * @count: How many.
 *
 * Return: 0 or -EINVAL.
 */
int tinycv_view_boxes(const struct tinycv_view *view, struct tinycv_box *boxes,
		      size_t count);

/**
 * struct tinycv_mask_opts - Options of tinycv_view_mask()
 * @sz: Size of this structure.
 * @filter: TINYCV_FILTER_LINEAR for up to four channels of u8, u16 or f32, or
 *	TINYCV_FILTER_NEAREST for anything. Labels need nearest.
 * @reserved: Zero.
 * @fill: For the parts of the frame that the tensor does not show.
 */
struct tinycv_mask_opts {
	uint64_t sz;
	uint32_t filter;
	uint32_t reserved;
	double fill;
};

/**
 * tinycv_view_mask() - Put a model's output back on the frame
 * @ctx: The context.
 * @view: Of the tensor that the model was given.
 * @src: Interleaved channels, or a batch of such. It covers the whole tensor, bars
 *	included, at any size.
 * @dst: The same pixels, at the size of the frame.
 * @opts: The filter and the fill; not NULL.
 *
 * Return: As tinycv_resize().
 */
int tinycv_view_mask(struct tinycv *ctx, const struct tinycv_view *view,
		     const struct tinycv_image *src,
		     const struct tinycv_image *dst,
		     const struct tinycv_mask_opts *opts);

/**
 * struct tinycv_warp_opts - Options of tinycv_warp()
 * @sz: Size of this structure.
 * @transform: As OpenCV's warpAffine() takes it: pixel (x, y) of the source goes
 *	to (t0 x + t1 y + t2, t3 x + t4 y + t5).
 * @flags: TINYCV_WARP_INVERSE and TINYCV_WARP_PERSPECTIVE.
 * @mode: TINYCV_BORDER_CONSTANT or TINYCV_BORDER_REPLICATE.
 * @value: The constant, for each channel of the destination, before values are
 *	mapped. Entries that are not needed are ignored.
 * @zero_point: As in &struct tinycv_letterbox_opts.
 * @scale: As in &struct tinycv_letterbox_opts.
 * @mean: As in &struct tinycv_letterbox_opts.
 * @stddev: As in &struct tinycv_letterbox_opts.
 * @table: As in &struct tinycv_letterbox_opts.
 * @rescale: As in &struct tinycv_letterbox_opts.
 * @divisor: With TINYCV_WARP_PERSPECTIVE, the matrix's third row: both results
 *	are divided by d0 x + d1 y + d2. What lies beyond the horizon, where that
 *	is not positive, is outside the source. The matrix is negated if it would show
 *	nothing or, without TINYCV_WARP_INVERSE, less than its negative.
 * @filter: TINYCV_FILTER_LINEAR or TINYCV_FILTER_NEAREST.
 * @reserved: Zero.
 * @constant: In place of @value, numbers of the source's type, as in &struct
 *	tinycv_border_opts.
 */
struct tinycv_warp_opts {
	uint64_t sz;
	double transform[6];
	uint32_t flags;
	uint32_t mode;
	uint8_t value[4];
	int32_t zero_point;
	const double *scale;
	const double *mean;
	const double *stddev;
	const void *table;
	double rescale;
	double divisor[3];
	uint32_t filter;
	uint32_t reserved;
	double constant[4];
};

/**
 * tinycv_warp() - Apply an affine or a perspective transform
 * @ctx: The context.
 * @src: One to four channels of u8, u16 or f32, or with nearest any number of any
 *	type; or any source of tinycv_letterbox().
 * @dst: The same pixels, or from u8 and u16 any destination of tinycv_letterbox().
 * @opts: The transform. It is refused if it is not finite, if it is singular
 *	and has to be inverted, or if it is affine and samples more than 2^20
 *	pixels away.
 *
 * Return: As tinycv_resize().
 */
int tinycv_warp(struct tinycv *ctx, const struct tinycv_image *src,
		const struct tinycv_image *dst,
		const struct tinycv_warp_opts *opts);

/**
 * tinycv_map_create() - Check and copy the positions for tinycv_remap()
 * @positions: One f32 image behind a pointer, of the size of the output. Its two
 *	channels are x and y in the source, where (0, 0) is the centre of the first
 *	pixel, as in OpenCV's remap(). With @y, its one channel is x.
 * @y: NULL, or one channel of y, of the same size.
 * @map: Receives the map, or NULL on failure.
 *
 * A map never changes, so threads and contexts may share it. Each context converts
 * it when it is first used there.
 *
 * Return: 0; -EINVAL, as for a position that is not finite; -ENOMEM.
 */
int tinycv_map_create(const struct tinycv_image *positions,
		      const struct tinycv_image *y, struct tinycv_map **map);

/**
 * tinycv_map_positions() - Read a map
 * @map: The map; not NULL.
 *
 * Return: Its two packed channels, which last as long as it does. Do not write them.
 */
struct tinycv_image tinycv_map_positions(const struct tinycv_map *map);

/**
 * tinycv_map_destroy() - Release a map
 * @map: The map, or NULL. Recipes, batches and queued jobs keep what they need.
 */
void tinycv_map_destroy(struct tinycv_map *map);

/**
 * struct tinycv_remap_opts - Options of tinycv_remap() and tinycv_undistort()
 * @sz: Size of this structure.
 * @filter: TINYCV_FILTER_LINEAR or TINYCV_FILTER_NEAREST.
 * @mode: TINYCV_BORDER_CONSTANT or TINYCV_BORDER_REPLICATE.
 * @constant: As in &struct tinycv_warp_opts.
 * @zero_point: As in &struct tinycv_letterbox_opts.
 * @reserved: Zero.
 * @rescale: As in &struct tinycv_letterbox_opts.
 * @scale: As in &struct tinycv_letterbox_opts.
 * @mean: As in &struct tinycv_letterbox_opts.
 * @stddev: As in &struct tinycv_letterbox_opts.
 * @table: As in &struct tinycv_letterbox_opts.
 */
struct tinycv_remap_opts {
	uint64_t sz;
	uint32_t filter;
	uint32_t mode;
	double constant[4];
	int32_t zero_point;
	uint32_t reserved;
	double rescale;
	const double *scale;
	const double *mean;
	const double *stddev;
	const void *table;
};

/**
 * tinycv_remap() - Take each pixel from where a map says
 * @ctx: The context.
 * @src: As for tinycv_warp(). All images of a batch share the map.
 * @dst: As for tinycv_warp(), of the size of the map.
 * @map: The map. For linear, its positions are rounded to 1/32, with ties to even.
 * @opts: Options, or NULL.
 *
 * Return: As tinycv_resize().
 */
int tinycv_remap(struct tinycv *ctx, const struct tinycv_image *src,
		 const struct tinycv_image *dst, const struct tinycv_map *map,
		 const struct tinycv_remap_opts *opts);

/**
 * tinycv_undistort() - Undo the distortion of a lens
 * @ctx: The context.
 * @src: As for tinycv_warp().
 * @dst: As for tinycv_warp(), of the size of @src.
 * @lens: The calibration.
 * @opts: Options, or NULL.
 *
 * The first call makes a map. The context keeps the maps of lenses that it used
 * last, up to 128 MiB, and a batch keeps its own.
 *
 * Return: As tinycv_resize().
 */
int tinycv_undistort(struct tinycv *ctx, const struct tinycv_image *src,
		     const struct tinycv_image *dst,
		     const struct tinycv_lens *lens,
		     const struct tinycv_remap_opts *opts);

/**
 * struct tinycv_blur_opts - Options of tinycv_blur()
 * @sz: Size of this structure.
 * @sigma_x: Horizontal standard deviation. With 0 or less it follows from the
 *	kernel, as in OpenCV.
 * @sigma_y: Vertical standard deviation; with 0 or less, it is @sigma_x.
 * @kernel_x: Taps across: odd, and at most 511. With 0, 8 @sigma_x + 1, rounded
 *	and made odd.
 * @kernel_y: Taps down, by the same rule with @sigma_y.
 * @mode: One of &enum tinycv_border_mode. The constant, which is the default,
 *	is zero; OpenCV's default is TINYCV_BORDER_REFLECT101.
 * @reserved: Zero.
 */
struct tinycv_blur_opts {
	uint64_t sz;
	double sigma_x;
	double sigma_y;
	uint32_t kernel_x;
	uint32_t kernel_y;
	uint32_t mode;
	uint32_t reserved;
};

/**
 * tinycv_blur() - Apply a Gaussian filter
 * @ctx: The context.
 * @src: What is read; u8 or f32.
 * @dst: What is written, of the same size and pixels.
 * @opts: The filter.
 *
 * Return: As tinycv_resize().
 */
int tinycv_blur(struct tinycv *ctx, const struct tinycv_image *src,
		const struct tinycv_image *dst,
		const struct tinycv_blur_opts *opts);

/* Mirror left and right. */
#define TINYCV_ORIENT_FLIP_H (1U << 0)
/* Mirror top and bottom. */
#define TINYCV_ORIENT_FLIP_V (1U << 1)
/* Swap rows and columns. */
#define TINYCV_ORIENT_TRANSPOSE (1U << 2)

/**
 * tinycv_orient() - Rotate, then flip, then transpose
 * @ctx: The context.
 * @src: What is read.
 * @dst: What is written.
 * @turns: Clockwise quarter turns, 0 to 3.
 * @flags: TINYCV_ORIENT_FLIP_H, TINYCV_ORIENT_FLIP_V, TINYCV_ORIENT_TRANSPOSE.
 *
 * Return: As tinycv_resize().
 */
int tinycv_orient(struct tinycv *ctx, const struct tinycv_image *src,
		  const struct tinycv_image *dst, uint32_t turns,
		  uint32_t flags);

/**
 * tinycv_rotl() - Rotate the bits of each element to the left
 * @ctx: The context.
 * @src: What is read.
 * @dst: What is written.
 * @bits: By how many, modulo the element's width.
 *
 * Return: As tinycv_resize().
 */
int tinycv_rotl(struct tinycv *ctx, const struct tinycv_image *src,
		const struct tinycv_image *dst, uint32_t bits);

/**
 * tinycv_batch_create() - Make an empty list of operations
 * @ctx: The context that is to run it.
 * @batch: Receives it, or NULL on failure.
 *
 * A batch is one job: its operations run in order, on one engine, and each
 * sees the results of those before. It may be run any number of times. It
 * keeps its buffers and dma-bufs alive, but not the memory behind a pointer.
 *
 * Return: 0 or -ENOMEM.
 */
int tinycv_batch_create(struct tinycv *ctx, struct tinycv_batch **batch);

/**
 * tinycv_batch_reset() - Empty a batch of its operations and fences
 * @batch: The batch. Jobs that were submitted from it carry on.
 */
void tinycv_batch_reset(struct tinycv_batch *batch);

/**
 * tinycv_batch_destroy() - Release a batch
 * @batch: The batch, or NULL. Jobs that were submitted from it carry on.
 */
void tinycv_batch_destroy(struct tinycv_batch *batch);

/**
 * tinycv_batch_resize() - Add a tinycv_resize() to a batch
 * @batch: The batch.
 * @src: What is read.
 * @dst: What is written.
 * @opts: Options, or NULL.
 *
 * Every operation is checked as it is added. A refusal leaves the batch as it
 * was.
 */
int tinycv_batch_resize(struct tinycv_batch *batch,
			const struct tinycv_image *src,
			const struct tinycv_image *dst,
			const struct tinycv_resize_opts *opts);

/**
 * tinycv_batch_pool() - Add a tinycv_pool() to a batch
 * @batch: The batch.
 * @src: What is read.
 * @dst: What is written.
 * @opts: The windows.
 */
int tinycv_batch_pool(struct tinycv_batch *batch,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst,
		      const struct tinycv_pool_opts *opts);

/**
 * tinycv_batch_border() - Add a tinycv_border() to a batch
 * @batch: The batch.
 * @src: What is read, or NULL.
 * @dst: What is written.
 * @opts: The border.
 */
int tinycv_batch_border(struct tinycv_batch *batch,
			const struct tinycv_image *src,
			const struct tinycv_image *dst,
			const struct tinycv_border_opts *opts);

/**
 * tinycv_batch_letterbox() - Add a tinycv_letterbox() to a batch
 * @batch: The batch.
 * @src: What is read.
 * @dst: What is written.
 * @opts: Options, or NULL.
 * @placement: Receives the rectangles at once, or NULL.
 */
int tinycv_batch_letterbox(struct tinycv_batch *batch,
			   const struct tinycv_image *src,
			   const struct tinycv_image *dst,
			   const struct tinycv_letterbox_opts *opts,
			   struct tinycv_placement *placement);

/**
 * tinycv_batch_letterbox_crops() - Add a tinycv_letterbox_crops() to a batch
 * @batch: The batch.
 * @src: One frame.
 * @dst: At least @count images.
 * @opts: Options, or NULL.
 * @crops: The parts of @src.
 * @count: How many.
 * @placements: Receives @count pairs of rectangles at once, or NULL.
 */
int tinycv_batch_letterbox_crops(struct tinycv_batch *batch,
				 const struct tinycv_image *src,
				 const struct tinycv_image *dst,
				 const struct tinycv_letterbox_opts *opts,
				 const struct tinycv_rect *crops, size_t count,
				 struct tinycv_placement *placements);

/**
 * tinycv_batch_letterbox_each() - Add a tinycv_letterbox_each() to a batch
 * @batch: The batch. It gains nothing if every crop fails.
 * @src: One frame.
 * @dst: At least @count images.
 * @opts: Options, or NULL.
 * @crops: The crops, which receive their results at once.
 * @count: How many.
 */
int tinycv_batch_letterbox_each(struct tinycv_batch *batch,
				const struct tinycv_image *src,
				const struct tinycv_image *dst,
				const struct tinycv_letterbox_opts *opts,
				struct tinycv_crop *crops, size_t count);

/**
 * tinycv_batch_warp() - Add a tinycv_warp() to a batch
 * @batch: The batch.
 * @src: What is read.
 * @dst: What is written.
 * @opts: The transform.
 */
int tinycv_batch_warp(struct tinycv_batch *batch,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst,
		      const struct tinycv_warp_opts *opts);

/**
 * tinycv_batch_remap() - Add a tinycv_remap() to a batch
 * @batch: The batch.
 * @src: What is read.
 * @dst: What is written.
 * @map: The map.
 * @opts: Options, or NULL.
 */
int tinycv_batch_remap(struct tinycv_batch *batch,
		       const struct tinycv_image *src,
		       const struct tinycv_image *dst,
		       const struct tinycv_map *map,
		       const struct tinycv_remap_opts *opts);

/**
 * tinycv_batch_undistort() - Add a tinycv_undistort() to a batch
 * @batch: The batch.
 * @src: What is read.
 * @dst: What is written.
 * @lens: The calibration.
 * @opts: Options, or NULL.
 */
int tinycv_batch_undistort(struct tinycv_batch *batch,
			   const struct tinycv_image *src,
			   const struct tinycv_image *dst,
			   const struct tinycv_lens *lens,
			   const struct tinycv_remap_opts *opts);

/**
 * tinycv_batch_view_mask() - Add a tinycv_view_mask() to a batch
 * @batch: The batch.
 * @view: Of the tensor.
 * @src: What is read.
 * @dst: What is written.
 * @opts: The filter and the fill.
 */
int tinycv_batch_view_mask(struct tinycv_batch *batch,
			   const struct tinycv_view *view,
			   const struct tinycv_image *src,
			   const struct tinycv_image *dst,
			   const struct tinycv_mask_opts *opts);

/**
 * tinycv_batch_blur() - Add a tinycv_blur() to a batch
 * @batch: The batch.
 * @src: What is read.
 * @dst: What is written.
 * @opts: The filter.
 */
int tinycv_batch_blur(struct tinycv_batch *batch,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst,
		      const struct tinycv_blur_opts *opts);

/**
 * tinycv_batch_orient() - Add a tinycv_orient() to a batch
 * @batch: The batch.
 * @src: What is read.
 * @dst: What is written.
 * @turns: Clockwise quarter turns.
 * @flags: Mirrors and transposition.
 */
int tinycv_batch_orient(struct tinycv_batch *batch,
			const struct tinycv_image *src,
			const struct tinycv_image *dst, uint32_t turns,
			uint32_t flags);

/**
 * tinycv_batch_rotl() - Add a tinycv_rotl() to a batch
 * @batch: The batch.
 * @src: What is read.
 * @dst: What is written.
 * @bits: By how many.
 */
int tinycv_batch_rotl(struct tinycv_batch *batch,
		      const struct tinycv_image *src,
		      const struct tinycv_image *dst, uint32_t bits);

/**
 * tinycv_batch_prepare() - Plan a batch once, for all its later jobs
 * @batch: The batch, with at least one operation. Until it is reset, adding
 *	another gives -EBUSY.
 *
 * From then on the library allocates no memory to rebind, run or submit it. The
 * exceptions are its first job in the background, a job while the one before has
 * not ended, a dma-buf that is named by its descriptor, and pointers on accel or
 * cpu that need a larger copy than any so far.
 *
 * Return: 0; -ENOMEM; as tinycv_buffer_create() for that copy.
 */
int tinycv_batch_prepare(struct tinycv_batch *batch);

/**
 * tinycv_batch_rebind() - Give operations of a batch other memory
 * @batch: The batch, prepared or not. Jobs that were submitted are not affected.
 * @index: Which of the calls that added operations to it, from 0. All the crops
 *	of one call move together.
 * @src: Replaces that call's source, or NULL to keep it.
 * @dst: Replaces its destination, or NULL to keep it.
 *
 * An image may differ from the one that it replaces only in the pointers,
 * buffers, descriptors and offsets of its planes. TINYCV_PLANE_UNCACHED stays as
 * the call had it.
 *
 * Return: 0 or a negative errno. A refusal leaves the batch as it was.
 */
int tinycv_batch_rebind(struct tinycv_batch *batch, uint32_t index,
			const struct tinycv_image *src,
			const struct tinycv_image *dst);

/**
 * tinycv_batch_after() - Make a batch's next job wait for a fence
 * @batch: The batch.
 * @fence: A sync_file, or any fence from tinycv_batch_submit().
 *
 * If the fence carries an error, the job does not run and ends with
 * -ECANCELED. The batch forgets its fences once an engine has taken the job or
 * it has been cancelled.
 *
 * Return: 0; -EBADF or -EINVAL if @fence is not one; -E2BIG past the limit.
 */
int tinycv_batch_after(struct tinycv_batch *batch, int fence);

/**
 * tinycv_batch_run() - Run a batch and wait for it
 * @batch: The batch. An empty one just waits for its fences.
 *
 * On auto, a job that the accelerator fails is redone on the CPU, provided
 * that the device has stopped and that the job does not overwrite its own
 * input. Signal handlers run, but do not make the call fail.
 *
 * Return: 0; -ETIMEDOUT or -EIO if the accelerator hung or faulted, which
 * leaves the destinations partly written; -ENODEV if the engine is gone;
 * -ECANCELED if a fence carried an error; -ENOTRECOVERABLE if the accelerator
 * would not stop, after which the destination buffers can only be destroyed.
 */
int tinycv_batch_run(struct tinycv_batch *batch);

/* Return -EWOULDBLOCK rather than wait or compute in this thread. */
#define TINYCV_SUBMIT_NONBLOCK (1U << 0)
/* On auto or user, give a thread of the library what no accelerator queues. */
#define TINYCV_SUBMIT_BACKGROUND (1U << 1)

/**
 * tinycv_batch_submit() - Start a batch
 * @batch: The batch, with at least one operation.
 * @flags: TINYCV_SUBMIT_NONBLOCK, TINYCV_SUBMIT_BACKGROUND.
 * @fence: Receives a descriptor that poll() finds readable once the job has
 *	ended, or -1 on failure. May be NULL.
 *
 * The accelerator queues jobs on buffers and dma-bufs. The user engine runs a
 * job in the background with TINYCV_SUBMIT_BACKGROUND. It also does so if the
 * context has several threads and no node, and the job has no dma-buf: on auto
 * for a job with no pointer, and for any job with TINYCV_SUBMIT_NONBLOCK. The
 * memory behind a background job's pointers has to stay until the job ends.
 *
 * Any other job has ended when this returns, and its fence is readable at once.
 * For a background job, or with no node, the fence is a Unix socket, which must
 * not be read or written. poll() may report POLLHUP beside POLLIN, which is no
 * error. Otherwise the fence is a sync_file. A job that fails is not redone.
 *
 * Return: 0 or a negative errno. A failure of the job itself, such as
 * -ECANCELED, is either returned here or carried by the fence.
 */
int tinycv_batch_submit(struct tinycv_batch *batch, uint32_t flags, int *fence);

/**
 * tinycv_fence_wait() - Wait for a fence and get its job's result
 * @fence: A sync_file, or any fence from tinycv_batch_submit(). It stays open.
 * @timeout_ms: How long at most; 0 only checks; negative for no limit.
 *
 * Return: -ETIME if the job has not ended yet; -EBADF or -EINVAL if @fence is
 * not a fence; else as tinycv_batch_run(). A background job can also end with
 * -ENOMEM, -EREMOTEIO if a buffer could not be accessed, or -EOWNERDEAD if its
 * process exited, was killed or called exec first. So does an accel job whose
 * process was killed while it ran.
 */
int tinycv_fence_wait(int fence, int timeout_ms);

#ifdef __cplusplus
}
#endif

#endif /* TINYCV_H */
