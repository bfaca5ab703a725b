#!/bin/sh
# SPDX-License-Identifier: MIT
# Runs the elements behind the v4l2src of "make gstreamer-newer", in a guest.

built=$TINYCV_BUILD/ports/gstreamer
# shellcheck source=/dev/null
. "$(dirname "$0")/../common/tap.sh"
cd /tmp || exit 1

# A scan of all plugins would take minutes here.
mkdir plugins
for name in coreelements video4linux2; do
	ln -s "$built/prefix/lib/gstreamer-1.0/libgst$name.so" plugins
done
export GST_PLUGIN_SYSTEM_PATH=/tmp/plugins GST_REGISTRY_FORK=no \
	GST_PLUGIN_PATH="$built/lib/gstreamer-1.0"

# launch CAPS ELEMENTS: the mode hides the clock and the counter, so frames are alike.
launch() {
	# shellcheck disable=SC2086
	"$built/prefix/bin/gst-launch-1.0" v4l2src num-buffers=4 \
		extra-controls=c,osd_text_mode=2 ! "$1,width=320,height=180" ! $2
}

# camera CAPS FORMAT ELEMENTS OPERATION OPTION...: frames are not copied, and give
# the command's bytes.
camera() {
	caps=$1 format=$2 elements=$3 operation=$4
	shift 4
	GST_DEBUG=tinycv:LOG GST_DEBUG_FILE=log \
		launch "$caps" "$elements ! filesink location=got" || return
	[ "$(grep -c 'input imported' log)" = 4 ] || return

	case $format in
	bayer-*) ;;
	*) caps=video/x-raw,format=$format ;;
	esac
	launch "$caps" "filesink location=frames" &&
		tinycv "$operation" frames want.raw --engine user \
			--in-format "$format" --in-size 320x180 "$@" &&
		cmp got want.raw
}

drm="video/x-raw(memory:DMABuf),format=DMA_DRM,drm-format"
modprobe tinycv_mock
modprobe vivid node_types=1
echo 1..4
check "the elements on dma-bufs" \
	env ASAN_OPTIONS=detect_leaks=0 "$built/tests/gstreamer/dmabuf_test"
check "DMA_DRM to tinycvscale" camera "$drm=YUYV" YUY2 \
	"tinycvscale ! video/x-raw,format=RGB,width=96,height=54" \
	resize --size 96x54
check "DMA_DRM to tinycvtensor" camera "$drm=NV12" NV12 \
	"tinycvtensor width=64 height=64" letterbox --size 64
check "Bayer to tinycvtensor" camera video/x-bayer,format=grbg bayer-grbg \
	"tinycvtensor width=64 height=64" letterbox --size 64
