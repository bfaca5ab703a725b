/* SPDX-License-Identifier: MIT */
/* The guest around the driver: sysfs, the device's faults, the kernel's log. */
#ifndef MACHINE_H
#define MACHINE_H

#include "harness.h"

#define DEBUGFS "/sys/kernel/debug/"
#define TRACING "/sys/kernel/tracing/"

/* So long that only a test which lowers it ever meets the watchdog. */
#define CALM_TIMEOUT_MS 30000
/* Still long enough, on a busy host, for a reset or to queue a few jobs. */
#define SHORT_TIMEOUT_MS 700

/* printf() into one of a few buffers, which later calls reuse. */
const char *text_of(const char *format, ...)
	__attribute__((__format__(__printf__, 1, 2)));

bool file_exists(const char *path);
int try_write(const char *path, const char *text);
void file_write(const char *path, const char *text);
/* The start of a file, valid until the next call. */
const char *file_read(const char *path);
/* The number after the first @key in a file. */
u64 file_number(const char *path, const char *key);

void param_set(const char *name, unsigned int value);

/* Files in the device's control folder. */
const char *control_path(const char *name);
void control_set(const char *name, unsigned int value);
void control_clear(const char *name);
/* Whether the device has yet to take a fault that happens once. */
bool control_pending(const char *name);

/* A file in the accelerator's folder in sysfs. */
const char *device_file(const char *name);
bool device_is_pci(void);
bool device_is_up(void);
void device_unbind(void);
int try_bind(void);
void device_rebind(void);
/* Wakes it first, as a sleeping device would be retired on waking. */
void device_refuse_resets(void);
u64 device_interrupts(void);

bool kernel_is_debug(void);
bool kernel_is_before(const char *version);
/* If so, times do not depend on the host's load. */
bool clock_counts_instructions(void);
/* False behind the model of a cache: tools/vm/run --dma noncoherent. */
bool dma_is_coherent(void);
/* Starts or stops the evictions of that model, if there is one. */
void cache_evicts(bool on);
/* Whether the kernel was told to bounce all DMA. */
bool bounce_is_forced(void);
u64 module_references(void);
u64 fdinfo_number(int node, const char *key);
void dma_debug_mute(void);

/* A reader of the kernel's log, which starts at its end. */
int log_open(void);
void assert_log_is_quiet(int log);
void assert_logged(int log, const char *text);

/* Puts every parameter and control back, and the device up. */
void machine_reset(void);
/* With every file closed: no fence, export or buffer may be left. */
void assert_driver_is_empty(void);

#endif /* MACHINE_H */
