/* SPDX-License-Identifier: MIT */
/*
 * The process's own record of the jobs that an accelerator may be working on.
 *
 * Unbinding makes every ioctl fail at once, but stops the device only later,
 * and perhaps never. From then on only a job's own end tells whether its
 * buffers are safe. So each job is watched from before it is submitted until it
 * has ended, and forever if the device would not stop.
 */
#ifndef TCVL_WATCH_H
#define TCVL_WATCH_H

#include "core.h"

struct tcvl_watch;

/*
 * A watch with room for @buffers, or NULL. @owner is only ever compared. One that
 * is @kept serves job after job, until tcvl_watch_drop().
 */
struct tcvl_watch *tcvl_watch_new(const void *owner, u32 buffers, bool kept);

/* Makes a kept watch as new. False if it still watches a job. */
bool tcvl_watch_reuse(struct tcvl_watch *watch);

/* Frees a kept watch, as soon as it watches no job. */
void tcvl_watch_drop(struct tcvl_watch *watch);

/* @key identifies the memory of a buffer within the process. */
void tcvl_watch_add(struct tcvl_watch *watch, u64 key, bool writes);

/* Call this before the submit, and then exactly one of the next two. */
void tcvl_watch_start(struct tcvl_watch *watch);

/* The job has ended with @result. Pass 0 for one that was never queued. */
void tcvl_watch_end(struct tcvl_watch *watch, int result);

/* The job goes on until @fence signals. The watch now owns the descriptor. */
void tcvl_watch_follow(struct tcvl_watch *watch, int fence);

/* Whether the watches may take one more of the program's descriptors. */
bool tcvl_watch_has_room(void);

/* Closes the fences of jobs that have ended. Cheap if there are none. */
void tcvl_watch_tidy(void);

/*
 * Waits for the jobs that write the memory @key, and if @writes for those that
 * read it too. Returns 0, -ETIME or -ENOTRECOVERABLE, and records no message.
 */
int tcvl_watch_wait(u64 key, bool writes, s64 deadline);

/* Drops the watches of @owner, none of whose threads is still submitting. */
void tcvl_watch_forget(const void *owner);

/* For fork(). The lock is taken after those of the contexts. */
void tcvl_watch_lock(void);
void tcvl_watch_unlock(bool in_child);

#endif /* TCVL_WATCH_H */
