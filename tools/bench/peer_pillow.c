// SPDX-License-Identifier: MIT
/*
 * Pillow, in an interpreter inside this process. The source is turned into an
 * Image beforehand, and the result is only copied out for the first call, which
 * is the one that is checked.
 */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "bench.h"

/* Members of Image.Resampling. */
#define PIL_BILINEAR 2
#define PIL_BICUBIC 3

static PyObject *image;
static bool checked;

static PyObject *succeed(PyObject *result)
{
	if (!result) {
		PyErr_Print();
		exit(EXIT_FAILURE);
	}
	return result;
}

/* The program's name is how Python finds its modules. */
static void start_python(void)
{
	PyConfig config;
	PyStatus status;

	PyConfig_InitIsolatedConfig(&config);
	status = PyConfig_SetBytesString(&config, &config.program_name, PYTHON);
	if (!PyStatus_Exception(status))
		status = Py_InitializeFromConfig(&config);
	if (PyStatus_Exception(status))
		Py_ExitStatusException(status);
	PyConfig_Clear(&config);
}

static bool prepare(const struct job *job)
{
	PyObject *module;

	if (job->what->kind != ANTIALIAS && job->what->kind != BICUBIC)
		return false;
	if (!Py_IsInitialized())
		start_python();

	module = succeed(PyImport_ImportModule("PIL.Image"));
	image = succeed(PyObject_CallMethod(module, "frombytes", "s(II)y#",
					    job->src.channels == 1 ? "L" :
								     "RGB",
					    job->src.width, job->src.height,
					    job->in, (Py_ssize_t)job->in_size));
	Py_DECREF(module);
	checked = false;
	return true;
}

static void run(struct job *job)
{
	int filter = job->what->kind == BICUBIC ? PIL_BICUBIC : PIL_BILINEAR;
	PyObject *scaled =
		succeed(PyObject_CallMethod(image, "resize", "(II)i",
					    job->dst.width, job->dst.height,
					    filter));

	if (!checked) {
		PyObject *bytes =
			succeed(PyObject_CallMethod(scaled, "tobytes", NULL));

		memcpy(job->out, PyBytes_AsString(bytes), job->out_size);
		Py_DECREF(bytes);
		checked = true;
	}
	Py_DECREF(scaled);
}

static void release(void)
{
	Py_CLEAR(image);
}

static int tolerance(const struct job *job)
{
	return 1;
}

const struct contender pillow_peer = { "Pillow", prepare, run, release,
				       tolerance };
