#!/bin/sh
# SPDX-License-Identifier: MIT
# Runs Python and GStreamer in a guest that has the driver and an accelerator.

here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=/dev/null
. "$(dirname "$0")/../common/tap.sh"
cd /tmp || exit 1

# A scan of all plugins would take minutes here.
mkdir plugins
for name in coreelements video4linux2; do
	ln -s /usr/lib/*/gstreamer-1.0/"libgst$name.so" plugins
done
export GST_PLUGIN_SYSTEM_PATH=/tmp/plugins GST_REGISTRY_FORK=no \
	GST_PLUGIN_PATH="$TINYCV_BUILD/lib/gstreamer-1.0"

# camera DEVICE FORMAT ELEMENTS OPERATION OPTION...: eight frames go through the
# accelerator with no copy, and give the command's bytes.
camera() {
	device=$1 format=$2 elements=$3 operation=$4
	shift 4
	# The mode hides the clock and the counter, so all frames are alike.
	source="v4l2src device=$device num-buffers=8 extra-controls=c,osd_text_mode=2
		! video/x-raw,format=$format,width=320,height=180"
	# shellcheck disable=SC2086
	GST_DEBUG=tinycv:LOG GST_DEBUG_FILE=log gst-launch-1.0 $source ! \
		$elements ! filesink location=got || return
	cat log
	[ "$(grep -c 'engine accel, input imported' log)" = 8 ] || return

	# shellcheck disable=SC2086
	gst-launch-1.0 $source ! filesink location=frames &&
		tinycv "$operation" frames want.raw --engine user \
			--in-format "$format" --in-size 320x180 "$@" &&
		cmp got want.raw
}

modprobe tinycv_mock
modprobe vivid n_devs=2 multiplanar=1,2 node_types=1,1
echo 1..5
check "Python on each engine, with dma-bufs" \
	env PYTHONPATH="$TINYCV_BUILD/python:$here/../../.." \
	/usr/bin/python3 -m pytest -q -p no:cacheprovider "$here/test_driver.py"
check "remap, perspective, lenses and Bayer beside OpenCV, on the cpu engine" \
	env PYTHONPATH="$TINYCV_BUILD/python:$here/../../.." TINYCV_ENGINE=cpu \
	/usr/bin/python3 -m pytest -q -p no:cacheprovider "$here/../python/test_opencv.py"
check "the elements on dma-bufs" \
	env ASAN_OPTIONS=detect_leaks=0 "$TINYCV_BUILD/tests/gstreamer/dmabuf_test"
check "v4l2src, single-planar, to tinycvscale" camera /dev/video0 YUY2 \
	"tinycvscale ! video/x-raw,format=RGB,width=96,height=54" \
	resize --size 96x54
check "v4l2src, multi-planar, to tinycvtensor" camera /dev/video1 NV12 \
	"tinycvtensor width=64 height=64 planar=true type=f32 std=255" \
	letterbox --size 64 --planar --type f32 --std 255
