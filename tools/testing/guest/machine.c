// SPDX-License-Identifier: MIT
#include <dirent.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "machine.h"
#include "node.h"

#define TEXTS 8
#define LONGEST_FILE (64 * KIB)

#define DEFAULT_USER_JOBS 512
#define DEFAULT_BOUNCE_MB 32
#define DMA_DEBUG_FILTER DEBUGFS "dma-api/driver_filter"

const char *text_of(const char *format, ...)
{
	static char texts[TEXTS][PATH_MAX];
	static unsigned int next;
	char *text = texts[next++ % TEXTS];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, PATH_MAX, format, arguments);
	va_end(arguments);
	return text;
}

bool file_exists(const char *path)
{
	return !access(path, F_OK);
}

static int write_text(const char *path, int flags, const char *text)
{
	int fd = open(path, O_WRONLY | O_TRUNC | O_CLOEXEC | flags, 0644);
	int err;

	if (fd < 0)
		return -errno;
	err = write(fd, text, strlen(text)) < 0 ? -errno : 0;
	close(fd);
	return err;
}

int try_write(const char *path, const char *text)
{
	return write_text(path, 0, text);
}

void file_write(const char *path, const char *text)
{
	int err = try_write(path, text);

	if (err)
		fail_msg("writing '%s' to %s: %s", text, path, strerror(-err));
}

const char *file_read(const char *path)
{
	static char text[LONGEST_FILE];
	FILE *file = fopen(path, "re");

	if (!file) {
		fail_msg("%s: %s", path, strerror(errno));
		return "";
	}
	text[fread(text, 1, sizeof(text) - 1, file)] = '\0';
	fclose(file);
	return text;
}

u64 file_number(const char *path, const char *key)
{
	const char *at = strstr(file_read(path), key);

	if (!at) {
		fail_msg("no '%s' in %s", key, path);
		return 0;
	}
	return strtoull(at + strlen(key), NULL, 10);
}

void param_set(const char *name, unsigned int value)
{
	file_write(text_of("/sys/module/tinycv/parameters/%s", name),
		   text_of("%u", value));
}

const char *control_path(const char *name)
{
	const char *folder = getenv("TINYCV_DEVICE_CONTROL");

	if (!folder)
		fail_msg("%s", "this has to run under tools/vm/run");
	return text_of("%s/%s", folder, name);
}

/* By renaming, so that the device never reads half a file. */
void control_set(const char *name, unsigned int value)
{
	const char *draft = control_path("draft");

	assert_int_equal(write_text(draft, O_CREAT, text_of("%u", value)), 0);
	must(rename(draft, control_path(name)));
}

void control_clear(const char *name)
{
	if (unlink(control_path(name)))
		assert_int_equal(errno, ENOENT);
}

bool control_pending(const char *name)
{
	return file_exists(control_path(name));
}

bool device_is_pci(void)
{
	const char *how = getenv("TINYCV_VM_ACCEL");

	return how && !strcmp(how, "pci");
}

static const char *driver_file(const char *name)
{
	return text_of("/sys/bus/%s/drivers/" ACCEL_DRIVER "/%s",
		       device_is_pci() ? "pci" : "platform", name);
}

/* Remembered from the first call, when the device still has to be bound. */
static const char *device_folder(void)
{
	static char folder[PATH_MAX];
	glob_t found;

	if (folder[0])
		return folder;

	assert_int_equal(glob(driver_file("*.*"), 0, NULL, &found), 0);
	assert_non_null(realpath(found.gl_pathv[0], folder));
	globfree(&found);
	return folder;
}

const char *device_file(const char *name)
{
	return text_of("%s/%s", device_folder(), name);
}

void device_unbind(void)
{
	file_write(driver_file("unbind"), basename(device_folder()));
}

int try_bind(void)
{
	return try_write(driver_file("bind"), basename(device_folder()));
}

void device_rebind(void)
{
	if (file_exists(device_file("driver")))
		device_unbind();
	assert_int_equal(try_bind(), 0);
}

void device_refuse_resets(void)
{
	file_write(device_file("power/control"), "on");
	control_set("no-reset", 1);
}

u64 device_interrupts(void)
{
	const char *table = file_read("/proc/interrupts");
	const char *name = strstr(table, " tinycv\n");
	u64 sum = 0;
	char *at;

	assert_non_null(name);
	at = strchr(memrchr(table, '\n', name - table), ':') + 1;
	for (long cpus = sysconf(_SC_NPROCESSORS_ONLN); cpus; cpus--)
		sum += strtoull(at, &at, 10);
	return sum;
}

bool kernel_is_debug(void)
{
	const char *kernel = getenv("TINYCV_VM_KERNEL");

	return kernel && !strcmp(kernel, "debug");
}

bool kernel_is_before(const char *version)
{
	struct utsname name;

	must(uname(&name));
	return strverscmp(name.release, version) < 0;
}

bool clock_counts_instructions(void)
{
	return getenv("TINYCV_TEST_ICOUNT");
}

bool dma_is_coherent(void)
{
	const char *dma = getenv("TINYCV_VM_DMA");

	return !dma || strcmp(dma, "noncoherent");
}

void cache_evicts(bool on)
{
	if (!dma_is_coherent())
		file_write("/sys/module/tinycv_mock/parameters/evict",
			   on ? "Y" : "N");
}

bool bounce_is_forced(void)
{
	const char *option = strstr(file_read("/proc/cmdline"), "swiotlb=");

	return option && memmem(option, strcspn(option, " "), "force", 5);
}

u64 module_references(void)
{
	return file_number("/sys/module/tinycv/refcnt", "");
}

int log_open(void)
{
	int log = must(open("/dev/kmsg", O_RDONLY | O_NONBLOCK | O_CLOEXEC));

	must(lseek(log, 0, SEEK_END));
	return log;
}

/* What the kernel says of its own accord, above all on a busy host. */
static bool is_unrelated(const char *line)
{
	static const char *const starts[] = {
		";hrtimer: ",
		";clocksource: ",
		";random: ",
		";sched: ",
		";DMA-API: dma_debug_entry pool",
	};

	for (size_t i = 0; i < ARRAY_SIZE(starts); i++) {
		if (strstr(line, starts[i]))
			return true;
	}
	return false;
}

void assert_log_is_quiet(int log)
{
	char line[8 * KIB];
	ssize_t size;

	while ((size = read(log, line, sizeof(line) - 1)) > 0) {
		line[size] = '\0';
		if (!is_unrelated(line))
			fail_msg("the kernel logged: %s", line);
	}
	assert_int_equal(errno, EAGAIN);
}

void assert_logged(int log, const char *text)
{
	char line[8 * KIB];
	ssize_t size;

	while ((size = read(log, line, sizeof(line))) > 0) {
		if (memmem(line, size, text, strlen(text)))
			return;
	}
	fail_msg("the kernel did not log '%s'", text);
}

/* Keeps dma-bits, which is set for the whole boot. */
static bool clear_controls(void)
{
	DIR *folder = opendir(control_path(""));
	bool needs_probe = false;
	struct dirent *entry;

	assert_non_null(folder);
	while ((entry = readdir(folder))) {
		if (entry->d_name[0] == '.' ||
		    !strcmp(entry->d_name, "dma-bits"))
			continue;
		needs_probe |= !strcmp(entry->d_name, "modes");
		control_clear(entry->d_name);
	}
	closedir(folder);
	return needs_probe;
}

bool device_is_up(void)
{
	int node = try_open(ACCEL_DRIVER);
	bool up;

	if (node < 0)
		return false;
	up = node_info(node).accel_state == DRM_TINYCV_ACCEL_UP;
	close(node);
	return up;
}

u64 fdinfo_number(int node, const char *key)
{
	return file_number(text_of("/proc/self/fdinfo/%d", node), key);
}

void dma_debug_mute(void)
{
	if (file_exists(DMA_DEBUG_FILTER))
		file_write(DMA_DEBUG_FILTER, "none");
}

void machine_reset(void)
{
	bool needs_probe = clear_controls();

	if (!file_exists("/sys/module/tinycv"))
		assert_int_equal(spawn("modprobe", "tinycv"), 0);
	param_set("timeout_ms", CALM_TIMEOUT_MS);
	param_set("max_user_mb", 0);
	param_set("max_user_jobs", DEFAULT_USER_JOBS);
	param_set("max_bounce_mb", DEFAULT_BOUNCE_MB);
	param_set("simd", true);

	file_write(device_file("power/control"),
		   device_is_pci() ? "on" : "auto");
	if (needs_probe || !device_is_up())
		device_rebind();
}

/* The whole of an allowance is there only if no page of it is still held. */
void assert_driver_is_empty(void)
{
	u32 handle;
	int node;

	wait_until(module_references() == 0);

	node = node_open(CPU_DRIVER);
	param_set("max_user_mb", 1);
	wait_until(try_create(node, MIB, &handle) == 0);
	param_set("max_user_mb", 0);
	close(node);
}
