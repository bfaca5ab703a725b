// SPDX-License-Identifier: MIT
#include <sys/ioctl.h>
#include <unistd.h>

#include "importer.h"
#include "machine.h"
#include "node.h"

#define MOCK "/dev/" MOCK_NAME

void mock_load(void)
{
	if (!file_exists(MOCK))
		assert_int_equal(spawn("modprobe", "tinycv_mock"), 0);
}

static int mock_open(void)
{
	mock_load();
	return must(open(MOCK, O_RDWR | O_CLOEXEC));
}

int try_importer(int dmabuf, u32 flags)
{
	struct mock_import args = { dmabuf, flags };
	int mock = mock_open();
	int err = try_ioctl(mock, MOCK_IMPORT, &args);

	if (err)
		close(mock);
	return err ?: mock;
}

int importer_new(int dmabuf, u32 flags)
{
	int importer = try_importer(dmabuf, flags);

	if (importer < 0)
		fail_msg("the importer refused: %s", strerror(-importer));
	return importer;
}

void importer_write(int importer, const void *bytes, size_t size)
{
	assert_int_equal(pwrite(importer, bytes, size, 0), size);
}

void importer_read(int importer, void *bytes, size_t size)
{
	assert_int_equal(pread(importer, bytes, size, 0), size);
}

int carve_out_dmabuf(size_t size)
{
	int mock = mock_open();
	int dmabuf = must(ioctl(mock, MOCK_CARVE_OUT, size));

	close(mock);
	return dmabuf;
}
