/* SPDX-License-Identifier: MIT */
/*
 * The ioctl fuzzer builds calls that are valid, from objects that earlier calls
 * made, and then spoils a few of their fields.
 */
#ifndef FUZZ_H
#define FUZZ_H

#include "rig.h"

#define FUZZ_FILES 3
#define FUZZ_POOL 8
#define FUZZ_ELEMENTS 48
#define FUZZ_BYTES ALIGN(TCV_SAMPLE_BYTES(FUZZ_ELEMENTS), PAGE)

/* An open node. An entry of a pool is 0, or may have gone stale. */
struct fuzz_file {
	int node;
	u32 buffers[FUZZ_POOL];
	u32 syncobjs[FUZZ_POOL];
};

extern struct tcv_random dice;
/* The read-only dma-buf whose bytes nothing may change. */
extern int sealed_dmabuf;

#define fuzz_in(low, high) tcv_random_in(&dice, low, high)
#define fuzz_chance(n) tcv_random_chance(&dice, n)
#define fuzz_of(array) tcv_random_of(&dice, array)

/* Once in @n times, changes a few 32-bit or 64-bit fields. */
void fuzz_spoil(void *fields, size_t size, u32 n);

/*
 * The address of a copy of @data that ends at a guard page and lasts until the
 * next ioctl has been made; or, seldom, a bad address. Addresses are never
 * spoilt otherwise, since the kernel would write over the fuzzer.
 */
u64 fuzz_address(const void *data, size_t size);

/*
 * Makes and counts the call: at times among signals, and seldom with a wrong
 * size or a failing kernel.
 */
int fuzz_ioctl(int fd, unsigned long request, void *argument);

/* Dma-bufs, sync_files and syncobj files, mixed up on purpose. */
void fuzz_keep_fd(int fd);
int fuzz_fd(void);

void fuzz_any(struct fuzz_file *file);
void fuzz_query(struct fuzz_file *file);
void fuzz_create(struct fuzz_file *file);
void fuzz_map(struct fuzz_file *file);
void fuzz_access(struct fuzz_file *file);
void fuzz_export(struct fuzz_file *file);
void fuzz_import(struct fuzz_file *file);
void fuzz_dmabuf(struct fuzz_file *file);
void fuzz_syncobj_create(struct fuzz_file *file);
void fuzz_syncobj_file(struct fuzz_file *file);
void fuzz_syncobj_array(struct fuzz_file *file);
void fuzz_syncobj_transfer(struct fuzz_file *file);
void fuzz_submit(struct fuzz_file *file);

/* How many submits gave each reason; those that were taken count as NONE. */
extern u64 fuzz_reasons[DRM_TINYCV_REASON_NO_ENGINE + 1];
/* How many were taken while the positions of a remap kept changing. */
extern u64 fuzz_rewritten;

#endif /* FUZZ_H */
