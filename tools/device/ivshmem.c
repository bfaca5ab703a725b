// SPDX-License-Identifier: MIT
#include <endian.h>
#include <err.h>
#include <errno.h>
#include <poll.h>
#include <stdint.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "ivshmem.h"
#include "tinycv_hw.h"

#define PROTOCOL_VERSION 0
#define DEVICE_PEER 0
#define GUEST_PEER 1
#define SHARED_MEMORY (-1)
#define NO_FD (-1)

static void create_page(struct ivshmem *link)
{
	link->page_fd = memfd_create("tinycv-registers", MFD_CLOEXEC);
	if (link->page_fd < 0 || ftruncate(link->page_fd, TINYCV_HW_PAGE_SIZE))
		err(1, "register page");

	link->page = mmap(NULL, TINYCV_HW_PAGE_SIZE, PROT_READ | PROT_WRITE,
			  MAP_SHARED, link->page_fd, 0);
	if (link->page == MAP_FAILED)
		err(1, "register page");
}

void ivshmem_listen(struct ivshmem *link, const char *path)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };

	create_page(link);
	link->doorbell_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	link->interrupt_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	if (link->doorbell_fd < 0 || link->interrupt_fd < 0)
		err(1, "eventfd");

	if (!memccpy(address.sun_path, path, '\0', sizeof(address.sun_path)))
		errx(1, "%s: a socket's path must be under %zu bytes", path,
		     sizeof(address.sun_path));

	link->listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
	if (link->listener < 0 ||
	    bind(link->listener, (void *)&address, sizeof(address)) ||
	    listen(link->listener, 1))
		err(1, "%s", path);
}

static void send_message(const struct ivshmem *link, int64_t value, int fd)
{
	uint64_t wire = htole64(value);
	struct iovec data = { .iov_base = &wire, .iov_len = sizeof(wire) };
	struct msghdr message = { .msg_iov = &data, .msg_iovlen = 1 };
	union {
		char bytes[CMSG_SPACE(sizeof(fd))];
		struct cmsghdr header;
	} control = {};

	if (fd != NO_FD) {
		control.header.cmsg_len = CMSG_LEN(sizeof(fd));
		control.header.cmsg_level = SOL_SOCKET;
		control.header.cmsg_type = SCM_RIGHTS;
		memcpy(control.bytes + CMSG_LEN(0), &fd, sizeof(fd));
		message.msg_control = &control;
		message.msg_controllen = sizeof(control);
	}
	if (sendmsg(link->connection, &message, MSG_NOSIGNAL) != sizeof(wire))
		err(1, "greeting QEMU");
}

void ivshmem_accept(struct ivshmem *link)
{
	link->connection = accept4(link->listener, NULL, NULL, SOCK_CLOEXEC);
	if (link->connection < 0)
		err(1, "accept");
	close(link->listener);

	send_message(link, PROTOCOL_VERSION, NO_FD);
	send_message(link, GUEST_PEER, NO_FD);
	send_message(link, SHARED_MEMORY, link->page_fd);
	send_message(link, DEVICE_PEER, link->doorbell_fd);
	send_message(link, GUEST_PEER, link->interrupt_fd);
}

bool ivshmem_wait(const struct ivshmem *link, int ms)
{
	/* QEMU never sends anything, so any event on its socket is the end. */
	struct pollfd fds[] = {
		{ .fd = link->doorbell_fd, .events = POLLIN },
		{ .fd = link->connection, .events = POLLIN },
	};
	eventfd_t rings;

	if (poll(fds, 2, ms) < 0 && errno != EINTR)
		err(1, "poll");
	if (fds[0].revents)
		eventfd_read(link->doorbell_fd, &rings);
	return !fds[1].revents;
}

void ivshmem_interrupt(const struct ivshmem *link)
{
	if (eventfd_write(link->interrupt_fd, 1))
		err(1, "interrupt");
}
