# SPDX-License-Identifier: MIT
"""Containers, codecs and pixel formats, against ffmpeg's own reading."""

import io
import os
import re
import select
import subprocess
from pathlib import Path
from subprocess import PIPE

import numpy as np
import pytest
from PIL import Image

import arrays
import clips
from arrays import assert_same, assert_within
from clips import FASTSTART, FRAMES, H264, H265, HEIGHT, MJPEG, WIDTH
from conftest import BUILD, TIMEOUT, Command
from files import put

SOUND = "-f lavfi -i sine=duration=3 -map 1 -map 0"


def pillow(jpegs):
    return np.stack([np.asarray(Image.open(io.BytesIO(jpeg)))
                     for jpeg in jpegs])


def camera_jpegs():
    data = clips.encode("a.mjpeg", MJPEG)
    return re.findall(rb"\xff\xd8.*?\xff\xd9", data, re.DOTALL)


@pytest.mark.parametrize("name, options", [
    ("a.mp4", f"{SOUND} {H264} {FASTSTART}"),
    ("a.mp4", f"{H264} -movflags frag_keyframe+empty_moov"),
    ("a.mov", f"{H265} -pix_fmt yuv420p {FASTSTART}"),
    ("a.mkv", f"{SOUND} -c:a flac {H264}"),
    ("a.webm", "-c:v libaom-av1 -cpu-used 8 -pix_fmt yuv420p"),
    ("a.avi", f"{SOUND} -c:v mpeg4 -bf 2"),
    ("a.ts", f"{SOUND} {H264}"),
    ("a.m2ts", "-c:v mpeg2video -bf 2"),
    ("a.h264", H264)])
def test_a_video_equals_its_raw_frames(tinycv, sanitized, name, options):
    """From a file whose name says nothing, and from a pipe."""
    data = clips.encode(name, options)
    want = tinycv.apply("resize", clips.decode(put(name, data), "yuv420p"),
                        size=40, in_format="i420", in_size=(WIDTH, HEIGHT))
    assert len(want) == FRAMES
    assert_same(sanitized.apply("resize", put("clip", data), size=40), want)
    assert all(line.startswith("resize: ")
               for line in sanitized.report.splitlines())
    assert tinycv.ok("resize", "-", "-", "--size=40",
                     input=data).stdout == want.tobytes()


def test_frames_are_not_repeated_to_fill_time(tinycv):
    name = clips.make("a.mkv", f"{H264} -vf setpts=N*N/TB -fps_mode vfr")
    assert len(tinycv.read(name)) == FRAMES


@pytest.mark.parametrize("options", [H264, MJPEG])
def test_frames_that_an_edit_list_hides_are_left_out(tinycv, options):
    whole = tinycv.read(clips.make("a.mov", options))
    subprocess.run([*clips.FFMPEG, "-i", "a.mov", "-c", "copy",
                    "-output_ts_offset", "-0.4", "b.mov"], check=True)
    assert_same(tinycv.read("b.mov"), whole[2:])


def test_an_index_at_the_end_needs_a_file(tinycv):
    name = clips.make("a.mp4", "-c:v libx264 -qp 0", size="640x480")
    assert len(tinycv.apply("resize", name, size=8)) == FRAMES
    tinycv.fails(1, "name the file, or write it with -movflags faststart",
                 "orient", "-", "-", input=Path(name).read_bytes())
    with open(name, "rb") as file:
        tinycv.ok("resize", "-", "-", "--size=8", stdin=file)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_cover_art_is_not_the_video(tinycv, name):
    Image.new("RGB", (16, 16)).save("cover.jpg")
    cover = "-i cover.jpg -map 1 -map 0 -c copy -disposition:v:0 attached_pic"
    subprocess.run([*clips.FFMPEG, "-i", clips.make("plain.mp4", H264),
                    *cover.split(), name], check=True)
    assert_same(tinycv.read(name), tinycv.read("plain.mp4"))


def test_a_song_with_a_cover_is_no_video(tinycv):
    name = clips.make("a.mp4", f"{SOUND} -c:v png -disposition:v attached_pic",
                      frames=1)
    tinycv.fails(1, "holds no video", "orient", name, "out.npy")


@pytest.mark.parametrize("name, options, cause", [
    ("a.avi", "-c:v wmv2", "unsupported codec wmv2"),
    ("a.avif", "-cpu-used 8 -pix_fmt yuv420p", "unsupported format: AVIF"),
    ("a.nut", "", "unsupported format")])
def test_what_is_not_listed_is_refused(sanitized, name, options, cause):
    sanitized.fails(1, cause, "orient", clips.make(name, options, frames=1),
                    "out.npy")


@pytest.mark.parametrize("name, options", [
    *(("a.y4m", f"-pix_fmt {pixels}") for pixels in [
        "yuv420p10le", "yuv422p12le", "yuv444p16le", "yuv411p", "yuva444p"]),
    ("a.mov", "-c:v prores -pix_fmt yuv422p10le"),
    ("a.mkv", "-c:v ffv1 -pix_fmt yuv440p"),
    ("a.mkv", "-c:v ffv1 -pix_fmt yuv410p"),
    ("a.avi", "-c:v rawvideo -pix_fmt yuyv422"),
    ("a.avi", "-c:v rawvideo -pix_fmt nv12"),
    ("a.avi", "-c:v rawvideo -pix_fmt pal8")])
def test_other_pixel_formats(sanitized, name, options):
    clips.make(name, options, frames=2)
    assert_within(sanitized.read(name), clips.rgb(name), 2)


@pytest.mark.parametrize("name, options", [
    ("a.mkv", "-c:v libx264rgb -qp 0"), ("a.mov", "-c:v png"),
    ("a.avi", "-c:v rawvideo -pix_fmt bgr24"), ("a.avi", "-c:v utvideo")])
def test_rgb_codecs_lose_nothing(sanitized, name, options):
    source = clips.make("source.nut", "-c:v rawvideo", 2, "33x21")
    assert_same(sanitized.read(clips.make(name, options, 2, "33x21")),
                clips.rgb(source, 33, 21))


def test_rgb_frames_have_no_range(tinycv):
    name = clips.make("a.mov", "-c:v png", 2, "33x21")
    tinycv.fails(2, "YUV frames only", "orient", name, "-", "--range=full")


@pytest.mark.parametrize("name, options", [
    ("a.y4m", "-pix_fmt yuva444p"), ("a.mov", "-c:v qtrle"),
    ("a.webm", "-c:v libvpx-vp9 -lossless 1 -pix_fmt yuva420p")])
def test_alpha_is_kept_only_for_an_output_that_has_it(sanitized, name, options):
    ramp = "format=rgba,geq=r=r(X\\,Y):g=g(X\\,Y):b=b(X\\,Y):a=4*X"
    clips.make(name, f"-vf {ramp} {options}", frames=2)
    got = sanitized.apply("resize", name, size=(WIDTH, HEIGHT),
                          out_format="rgba")
    assert (got[..., 3] == 4 * np.arange(WIDTH)).all()
    assert_same(got[..., :3], sanitized.read(name))
    assert_within(got[..., :3], clips.rgb(name), 1)


def test_deep_gray_keeps_its_bits(sanitized, rng):
    depths = arrays.noise(rng, (2, 5, 7, 1), "uint16")
    name = put("a.y4m", clips.y4m("W7 H5 Cmono16", *map(bytes, depths)))
    assert_same(sanitized.read(name), depths)
    got = sanitized.apply("letterbox", name, size=(7, 5), type="f32",
                          out_format="gray")
    assert_same(got, depths.astype("float32"))


@pytest.mark.parametrize("name", ["a.avi", "a.mov", "a.mpjpeg"])
def test_jpeg_frames_have_pillows_bytes(sanitized, name):
    put("a.mjpeg", clips.encode("a.mjpeg", MJPEG))
    subprocess.run([*clips.FFMPEG, "-i", "a.mjpeg", "-c", "copy", "-f",
                    name[2:], name], check=True)
    assert_same(sanitized.read(name), pillow(camera_jpegs()))


@pytest.mark.parametrize("lengths", [True, False])
def test_a_network_cameras_stream(sanitized, lengths):
    jpegs = camera_jpegs()
    result = sanitized.ok("orient", "-", "-",
                          input=clips.multipart(jpegs, lengths))
    assert result.stdout == pillow(jpegs).tobytes()


@pytest.mark.parametrize("kind", ["y4m", "multipart"])
def test_each_frame_leaves_before_the_next_arrives(tinycv, rng, kind):
    if kind == "y4m":
        parts = [b"FRAME\n" + rng.bytes(WIDTH * HEIGHT) for _ in "abc"]
        parts[0] = clips.y4m(f"W{WIDTH} H{HEIGHT} Cmono") + parts[0]
    else:
        file = io.BytesIO()
        Image.fromarray(arrays.noise(rng, (HEIGHT, WIDTH, 3))).save(
            file, "JPEG", quality=95)
        parts = [clips.multipart([file.getvalue()])] * 3

    with subprocess.Popen([tinycv.program, "resize", "-", "-", "--size=8"],
                          stdin=PIPE, stdout=PIPE, bufsize=0) as process:
        for part in parts:
            process.stdin.write(part)
            assert select.select([process.stdout], [], [], TIMEOUT)[0]
            assert len(process.stdout.read(1000)) == 8 * 8 * 3
        process.stdin.close()
        assert process.wait(TIMEOUT) == 0


@pytest.mark.parametrize("name", ["concat:a.y4m|a.y4m", "x%d.y4m",
                                  "file:a.y4m", "pipe:0"])
def test_a_name_is_only_a_name(tinycv, name):
    for other in ["a.y4m", "x1.y4m"]:
        put(other, clips.y4m("W2 H2 Cmono", bytes(4)))
    put(name, clips.encode("a.mkv", H264))
    assert tinycv.read(name).shape == (FRAMES, HEIGHT, WIDTH, 3)


def with_data_reference(name):
    """A MOV that says its frames are in the file b.mov, at the same places."""
    data = bytearray(Path(name).read_bytes())
    alias = bytearray(150)
    alias[50:56] = b"\5b.mov"
    alias[130:134] = 0, 1, 0, 1
    alias += b"\0\2\0\6/b.mov\xff\xff\0\0"
    entry = (12 + len(alias)).to_bytes(4, "big") + b"alis" + bytes(4) + alias

    at = data.rindex(b"dref") + 12
    for box in [b"moov", b"trak", b"mdia", b"minf", b"dinf", b"dref"]:
        size = data.rindex(box, 0, at) - 4
        data[size:size + 4] = (int.from_bytes(data[size:size + 4], "big") +
                               len(entry) - 12).to_bytes(4, "big")
    data[at:at + 12] = entry
    return bytes(data)


@pytest.mark.parametrize("name, text, other", [
    ("a.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXT-X-MEDIA-SEQUENCE:0\n"
     "#EXTINF:3,\nb.ts\n#EXT-X-ENDLIST\n", "b.ts"),
    ("a.mp4", "ffconcat version 1.0\nfile b.ts\n", "b.ts"),
    ("a.mpd", '<MPD xmlns="urn:mpeg:dash:schema:mpd:2011" type="static" '
     'profiles="urn:mpeg:dash:profile:isoff-on-demand:2011"><Period>'
     '<AdaptationSet contentType="video"><Representation id="1"><BaseURL>'
     'b.mp4</BaseURL></Representation></AdaptationSet></Period></MPD>',
     "b.mp4"),
    ("a.mov", None, "b.mov")], ids=["hls", "concat", "dash", "reference"])
def test_a_file_that_the_input_names_stays_closed(tinycv, name, text, other):
    """ffmpeg follows each of these, which shows that they are well made."""
    clips.make(other, H264)
    put(name, text.encode() if text else with_data_reference(other))
    follow = [] if text else ["-enable_drefs", "1"]
    assert subprocess.check_output([*clips.FFMPEG, *follow, "-i",
                                    Path(name).absolute(), "-f", "rawvideo",
                                    "-"])

    # Opening a named pipe would wait for ever.
    os.remove(other)
    os.mkfifo(other)
    tinycv.fails(1, "unsupported format" if text else "MP4", "orient",
                 Path(name).absolute(), "out.npy")


def loads_ffmpeg(command, *words):
    said = command.ok(*words, env=dict(os.environ, LD_DEBUG="files")).stderr
    return b"libavformat" in said


def test_ffmpeg_is_loaded_only_for_a_file_that_needs_it(tinycv):
    Image.new("RGB", (4, 4)).save("a.png")
    assert not loads_ffmpeg(tinycv, "info")
    assert not loads_ffmpeg(tinycv, "orient", "a.png", "out.npy")
    assert loads_ffmpeg(tinycv, "orient", clips.make("a.mkv", H264), "out.npy")


def test_a_minimal_build_names_what_it_lacks():
    minimal = Command(BUILD / "tests/tinycv-minimal")
    data = clips.encode("a.mkv", H264)
    minimal.fails(1, "built without MKV", "orient", put("a.mkv", data), "-")
    minimal.fails(2, "built without video", "orient", "-", "-", input=data)
    minimal.fails(1, "built without Y4M", "orient", "-", "-",
                  input=clips.y4m("W2 H2", bytes(6)))
