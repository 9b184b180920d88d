"""U-Net-Light, the smallest network of Pereira et al. 2021, as a peer for speed.

Its weights are random, which does not change its time. Batch normalisation is folded in, as for deployment.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from emberwatch_flightsw import Frame
from emberwatch_flightsw.arrays import Mask
from emberwatch_flightsw.detection.devices import onnxruntime
from emberwatch_flightsw.sensor import BLUE, SATURATED, SWIR1, SWIR2

_TILE = 256
_FILTERS = (16, 32, 64, 128, 256)


@cache
def unet_light() -> tuple[bytes, int]:
    """The model, and its trainable parameters, which include two for each normalised channel."""
    nodes: list[NodeProto] = []
    constants: list[TensorProto] = []
    rng, parameters = np.random.default_rng(0), 0

    def node(kind: str, *inputs: str, **attributes: object) -> str:
        nodes.append(helper.make_node(kind, inputs, [f"n{len(nodes)}"], **attributes))  # type: ignore[arg-type]
        return str(nodes[-1].output[0])

    def convolve(flow: str, kind: str, ins: int, outs: int, kernel: int, **attributes: object) -> str:
        nonlocal parameters
        shape = (outs, ins, kernel, kernel) if kind == "Conv" else (ins, outs, kernel, kernel)
        for values in (rng.normal(0, (2 / ins) ** 0.5 / kernel, shape), np.zeros(outs)):
            constants.append(numpy_helper.from_array(values.astype(np.float32), f"c{len(constants)}"))
            parameters += values.size
        return node(kind, flow, constants[-2].name, constants[-1].name, **attributes)

    def block(flow: str, ins: int, outs: int) -> str:
        nonlocal parameters
        for channels in (ins, outs):
            flow = node("Relu", convolve(flow, "Conv", channels, outs, 3, pads=[1] * 4))
            parameters += 2 * outs
        return flow

    skips = [block("tiles", 3, _FILTERS[0])]
    for filters in _FILTERS[1:]:
        skips.append(
            block(node("MaxPool", skips[-1], kernel_shape=[2, 2], strides=[2, 2]), filters // 2, filters)
        )
    flow = skips.pop()
    for filters in reversed(_FILTERS[:-1]):
        wider = convolve(flow, "ConvTranspose", 2 * filters, filters, 3, strides=[2, 2], pads=[0, 0, 1, 1])
        flow = block(node("Concat", wider, skips.pop(), axis=1), 2 * filters, filters)
    flow = node("Sigmoid", convolve(flow, "Conv", _FILTERS[0], 1, 1))
    ends = [
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, ["n", bands, _TILE, _TILE])]
        for name, bands in (("tiles", 3), (flow, 1))
    ]
    graph = helper.make_graph(nodes, "unet_light", ends[0], ends[1], constants)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)
    return model.SerializeToString(), parameters


@dataclass(frozen=True)
class Tuning:
    threads: int
    batch: int


def tunings(cores: int, quick: bool) -> Iterator[Tuning]:
    """The settings worth trying."""
    threads = [cores] if quick else sorted({1, max(cores // 2, 1), cores})
    return (Tuning(*pair) for pair in product(threads, (1, 7) if quick else (1, 3, 7, 21, 63)))


class UNetLight:
    def __init__(self, tuning: Tuning) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = tuning.threads
        self._session = onnxruntime.InferenceSession(unet_light()[0], options, ["CPUExecutionProvider"])
        self._batch = tuning.batch
        self._session.run(None, {"tiles": np.zeros((tuning.batch, 3, _TILE, _TILE), np.float32)})

    def segment(self, frame: Frame) -> Mask:
        """Stops at the mask: it is not charged for grouping, outlines or positions."""
        height, width = frame.shape
        down, across = -(-height // _TILE), -(-width // _TILE)
        padding = (0, 0), (0, down * _TILE - height), (0, across * _TILE - width)
        bands = np.pad(frame.counts[[SWIR2, SWIR1, BLUE]], padding)
        tiles = (
            bands.reshape(3, down, _TILE, across, _TILE).transpose(1, 3, 0, 2, 4).reshape(-1, 3, _TILE, _TILE)
        )
        fire = [
            self._session.run(None, {"tiles": tiles[start : start + self._batch] / np.float32(SATURATED)})[0]
            > 0.25
            for start in range(0, len(tiles), self._batch)
        ]
        whole = np.concatenate(fire).reshape(down, across, _TILE, _TILE).swapaxes(1, 2)
        return whole.reshape(down * _TILE, across * _TILE)[:height, :width]
