# SPDX-License-Identifier: MIT
"""ONNX's own node tests of pooling and padding."""

from pathlib import Path

import numpy as np
import onnx
import onnx.helper
import onnx.numpy_helper
import pytest

from arrays import assert_same

NODES = Path("/usr/share/libonnx-testdata/data/node")
PATTERNS = ["test_maxpool_[12]d_*", "test_maxpool_with_argmax_2d_*",
            "test_averagepool_[12]d_*", "test_globalmaxpool*",
            "test_globalaveragepool*", "test_constant_pad", "test_edge_pad",
            "test_reflect_pad"]
CASES = sorted(path.name for name in PATTERNS for path in NODES.glob(name))
PAD_MODES = {b"constant": "constant", b"edge": "replicate",
             b"reflect": "reflect101"}


def load(case, pattern):
    paths = sorted((NODES / case / "test_data_set_0").glob(pattern))
    return [onnx.numpy_helper.to_array(onnx.load_tensor(str(path)))
            for path in paths]


def as_nchw(tensor):
    return tensor if tensor.ndim == 4 else tensor[:, :, None]


def pool_padding(attributes, shape, kernel, stride):
    """Returns the padding before and after each axis."""
    rule = attributes.pop("auto_pad", None)
    if not rule:
        return np.reshape(attributes.pop("pads", [0] * 4), (2, 2))
    total = (-(-shape // stride) - 1) * stride + kernel - shape
    halves = total // 2, total - total // 2
    return halves if rule == b"SAME_UPPER" else halves[::-1]


def pool_options(node, attributes, source):
    options = {"op": "max" if "Max" in node.op_type else "avg"}
    if node.op_type.startswith("Global"):
        return {**options, "global": True}

    kernel, stride, dilation = (
        np.array([1, 1, *attributes.pop(name, [])][-2:])
        for name in ("kernel_shape", "strides", "dilations"))
    (top, left), (bottom, right) = pool_padding(
        attributes, np.array(source.shape[2:]), kernel, stride)
    # This orders the argmax indices, which are not offered.
    attributes.pop("storage_order", None)
    return dict(options, kernel=tuple(kernel[::-1]),
                stride=tuple(stride[::-1]), dilation=tuple(dilation[::-1]),
                pad=[top, right, bottom, left],
                ceil=bool(attributes.pop("ceil_mode", 0)),
                count_pad=bool(attributes.pop("count_include_pad", 0)))


def pad_options(attributes, pads, value=None):
    before, after = pads.reshape(2, 4)
    assert not before[:2].any() and not after[:2].any()
    return dict(pad=[before[2], after[3], after[2], before[3]],
                mode=PAD_MODES[attributes.pop("mode")],
                value=None if value is None else [float(value)])


def test_all_33_cases_are_installed():
    assert len(CASES) == 33


@pytest.mark.parametrize("layout", ["interleaved", "planar"])
@pytest.mark.parametrize("case", CASES)
def test_node(tinycv, case, layout):
    [node] = onnx.load(str(NODES / case / "model.onnx")).graph.node
    attributes = {attribute.name: onnx.helper.get_attribute_value(attribute)
                  for attribute in node.attribute}
    source, *more = load(case, "input_*.pb")
    source, want = as_nchw(source), as_nchw(load(case, "output_0.pb")[0])

    if node.op_type == "Pad":
        subcommand, options = "border", pad_options(attributes, *more)
    else:
        subcommand, options = "pool", pool_options(node, attributes, source)
    assert not attributes, "an attribute was not translated"

    if layout == "planar":
        source, want = (tensor.reshape(-1, 1, *tensor.shape[2:])
                        for tensor in (source, want))
    got = tinycv.apply(subcommand, source.transpose(0, 2, 3, 1), **options)
    got = got.transpose(0, 3, 1, 2)

    if "Average" not in node.op_type:
        assert_same(got, want)
        return
    # The expected means were summed in single precision.
    assert (got.shape, got.dtype) == (want.shape, want.dtype)
    np.testing.assert_allclose(got, want, rtol=0,
                               atol=2 * np.spacing(np.abs(source).max()))
