#!/bin/sh
# SPDX-License-Identifier: MIT
# Runs the examples in a guest, on each engine, and checks what they print.

examples=$TINYCV_BUILD/examples
tests=0

# report NAME: passes if the command before it succeeded; else shows $got.
report() {
	status=$? tests=$((tests + 1))
	if [ $status = 0 ]; then
		echo "ok $tests - $1"
	else
		echo "$got" | sed 's/^/# /'
		echo "not ok $tests - $1"
	fi
}

# check EXAMPLE ENGINE LINES: its output, sorted and without repeats, is LINES.
check() {
	got=$(TINYCV_ENGINE=$2 "$examples/$1") &&
		[ "$(echo "$got" | sort -u)" = "$3" ]
	report "$1 on $2"
}

# vivid's bars: white, yellow, cyan, green, magenta, red, blue and black at 75%.
# The wrong matrix or range takes some of them out of these bounds.
H='0.7[3-6]' L='0.0[01]'
bars="$H,$H,$H $H,$H,$L $L,$H,$H $L,$H,$L $H,$L,$H $H,$L,$L $L,$L,$H $L,$L,$L"

# capture ENGINE DEVICE FOURCC [CONTROL=NUMBER]...: leaves the output in $got.
capture() {
	engine=$1
	shift
	got=$("$TINYCV_BUILD/tests/vivid" "$@" 2>&1 &&
		TINYCV_ENGINE=$engine "$examples/camera" "$1" 2>&1)
}

# saw TEXT: the capture said that, and each of its frames had the bars.
saw() {
	case $got in *"$1"*) ;; *) return 1 ;; esac
	[ "$(echo "$got" |
		grep -c "^buffer [0-3]: 320x180+0+70 on $engine: $bars\$")" = 6 ]
}

# refuses CAUSE DEVICE
refuses() {
	! got=$("$examples/camera" "$2" 2>&1) && [ "$got" = "camera: $1" ]
}

# The first camera uses dma-contig, as an SoC's does. The second uses vmalloc, as a
# USB camera does, and only it gives cached buffers. Each has an output.
modprobe vivid n_devs=2 multiplanar=1,2 cache_hints=0,1 node_types=0x101,0x101 \
	allocators=1,0 vid_cap_nr=0,1 vid_out_nr=2,3
single=/dev/video0 multi=/dev/video1
one="single-planar, 1 dma-buf a frame"
two="multi-planar, 2 dma-bufs a frame"

echo 1..28
for engine in accel cpu user; do
	check resize $engine "0 50 150 200 on $engine"
	check crops $engine "$(for n in 0 1 2 3; do
		echo "frame $n on $engine: $((10 + n)) $((51 + n)) $((121 + n))"
	done)"

	capture "$engine" $single YUYV &&
		saw "$one, BT.601, limited range, maybe uncached"
	report "camera on $engine: single-planar"
	capture "$engine" $multi NM12 && saw "$two, BT.601, limited range, cached"
	report "camera on $engine: multi-planar"
done

# vivid gives NM16 a data_offset. The example does not read AR24, and takes the
# first format that it does.
while read -r device fourcc planes; do
	capture cpu "$device" "$fourcc" && saw "$planes"
	report "camera: $fourcc as $planes"
done <<END
$single NV12 single-planar, 1
$single YU12 single-planar, 1
$single AR24 single-planar, 1
$multi UYVY multi-planar, 1
$multi NV21 multi-planar, 1
$multi NM16 multi-planar, 2
$multi YM12 multi-planar, 3
$multi AR24 multi-planar, 1
END

# Colorspace 1 is Rec. 709, and 4 is BT.2020.
for device in $single $multi; do
	capture cpu "$device" NV12 Colorspace=1 && saw "BT.709, limited"
	report "camera: $device, the matrix follows from the colorspace"

	capture cpu "$device" NV12 "Y'CbCr Encoding=1" Quantization=1 &&
		saw "BT.601, full"
	report "camera: $device, the matrix and range are as the format says"

	# It is in buffer 0, which has to come back after the other three.
	capture cpu "$device" NV12 "Inject V4L2_BUF_FLAG_ERROR=1" &&
		saw "is damaged; skipped" &&
		[ "$(echo "$got" | awk '/^buffer/ { printf $2 }')" = 1:2:3:0:1:2: ]
	report "camera: $device, a damaged frame is skipped"
done

"$TINYCV_BUILD/tests/vivid" $multi NV12 Colorspace=4 "Y'CbCr Encoding=0" &&
	refuses "Y'CbCr encoding 6 is not BT.601 or BT.709" $multi
report "camera: BT.2020 is refused"
refuses "/dev/video2 does not capture video" /dev/video2
report "camera: an output is refused"
