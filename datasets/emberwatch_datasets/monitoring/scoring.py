"""The health models as ONNX graphs. Each scores how far a window's summary is from what it expects."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from emberwatch_flightsw.arrays import Floats, Scores
from emberwatch_flightsw.monitor.health import BLAME, INPUT, SCORE
from emberwatch_flightsw.monitor.telemetry import BANDS, STATISTICS
from emberwatch_flightsw.monitor.window import TRENDED

from ..training.export import IR_VERSION, OPSET

PLAIN, BY_BAND, BIGAN = "plain Mahalanobis", "Mahalanobis by band", "BiGAN"
MODELS = (PLAIN, BY_BAND, BIGAN)
FAMILIES = ("spectrum", "texture", "flaws", "trend", "gain", "order")
"""Of features, and last the test of the bands' order. Each has a limit of its own, so that the tails of one
do not hide a fault in another."""
LEAK = 0.2
# Real ground is more varied than a small corpus shows. So each feature has, after its family, a share of
# its healthy deviation and a fixed amount that it may stray from what the others predict for it.
_SPECTRUM, _TEXTURE, _SHIFT, _TREND = (0, 0.15, 0.005), (1, 0.45, 0.005), (1, 0.45, 0.02), (3, 0.2, 0.002)
_GAIN = (4, 0.1, 0.002)
_KINDS = {
    **dict.fromkeys(("darkest", "dark", "middle", "bright", "brightest", "texture"), _SPECTRUM),
    **dict.fromkeys(("own", "kinship", "grain"), _TEXTURE),
    **dict.fromkeys(("across", "down"), _SHIFT),
    "flat": (2, 0, 0.05),
    "spikes": (2, 0, 0.25),
}
_FEATURES = np.repeat(
    [*(_KINDS[name] for name in STATISTICS), *[_TREND] * len(TRENDED), _GAIN], BANDS, axis=0
)
_FAMILY, _SHARES, _AMOUNTS = _FEATURES[:, 0].astype(np.intp), _FEATURES[:, 1], _FEATURES[:, 2]
_DISCOUNTS = np.repeat([2.0, 2, 2, 1, 1], BANDS)  # by family
_MOST_DISCOUNTS = np.repeat([5.0, 5, 5, 12, 12], BANDS)
_CRITIC_WEIGHT = 0.3
_ORDER_FLOOR = 3.0  # added to both squared distances, so that two small ones give no large ratio

Dense = tuple[Scores, Scores]
"""A layer's weights as (input, output), and its bias."""


@dataclass(frozen=True)
class BiGan:
    """Leaky ReLUs come between layers, and after the critic's last."""

    encoder: Sequence[Dense]
    generator: Sequence[Dense]
    critic: Sequence[Dense]
    """The discriminator without its output layer."""


@dataclass(frozen=True, eq=False)
class Healthy:
    """Summaries of healthy windows, each feature less its mean and divided by its spread."""

    centre: Floats
    spread: Floats
    slack: Floats
    standard: Scores

    @classmethod
    def of(cls, summaries: Scores) -> "Healthy":
        flat = summaries.reshape(len(summaries), -1).astype(float)
        centre, deviation = flat.mean(axis=0), flat.std(axis=0)
        spread = np.hypot(deviation, _AMOUNTS)
        slack = np.hypot(_SHARES * deviation, _AMOUNTS) / spread
        return cls(centre, spread, slack, ((flat - centre) / spread).astype(np.float32))


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: dict[str, TensorProto] = {}

    def __call__(
        self, operator: str, *inputs: str | Floats | Scores, name: str = "", **attributes: object
    ) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        name = name or f"step_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [name], None, None, None, None, **attributes))
        return name

    def _constant(self, values: Floats | Scores) -> str:
        """Stored once, with the last 8 bits of each value cleared, since the file goes up a slow link."""
        stored = (np.array(values, np.float32).view(np.uint32) & np.uint32(0xFFFFFF00)).view(np.float32)
        name = f"constant_{sha256(repr(stored.shape).encode() + stored.tobytes()).hexdigest()[:12]}"
        self.constants[name] = numpy_helper.from_array(np.asarray(stored), name)
        return name

    def layers(self, flow: str, layers: Sequence[Dense]) -> str:
        for number, layer in enumerate(layers):
            flow = self("Gemm", self("LeakyRelu", flow, alpha=LEAK) if number else flow, *layer)
        return flow

    def squares(self, flow: str, sums: Floats) -> str:
        return self("MatMul", self("Mul", flow, flow), sums)


def export_health(healthy: Healthy, limits: Floats, bigan: BiGan | None = None) -> bytes:
    """The Mahalanobis distance from the healthy mean: whole for one limit, or by band for one a family.

    A BiGAN's reconstruction takes the place of that mean, and the change in its critic's features adds to it.
    """
    graph = _Graph()
    error = graph("Div", graph("Sub", graph("Flatten", INPUT), healthy.centre), healthy.spread)
    errors = healthy.standard
    if bigan:
        code = graph.layers(error, bigan.encoder)
        rebuilt = graph.layers(code, bigan.generator)
        seen = (graph.layers(graph("Concat", flow, code, axis=1), bigan.critic) for flow in (error, rebuilt))
        change = graph("Sub", *(graph("LeakyRelu", flow, alpha=LEAK) for flow in seen))
        error = graph("Sub", error, rebuilt)
        errors, changes = _reconstruct(bigan, healthy.standard)
    families = _FAMILY if len(limits) > 1 else 0 * _FAMILY
    parts = families * BANDS + np.arange(len(families)) % BANDS
    moments = errors.T.astype(float) @ errors / len(errors) + np.diag(healthy.slack**2)
    precision = np.linalg.inv(moments * np.equal.outer(families, families))
    every = np.arange((families.max() + 1) * BANDS)
    in_family = np.equal.outer(families, every // BANDS)
    totals = graph.squares(graph("MatMul", error, np.linalg.cholesky(precision)), in_family * 1.0)
    # A band's part is how much of its family's squared distance would go if its features were left out.
    blaming = precision @ np.linalg.cholesky(np.linalg.inv(precision * np.equal.outer(parts, parts)))
    blame = graph.squares(graph("MatMul", error, blaming), np.equal.outer(parts, every) * 1.0)
    if len(limits) == 1:
        graph("Identity", blame, name=BLAME)
        squared = graph("Div", totals, limits**2)
    else:
        # Strange ground is strange in every band, and a fault in one or two.
        rest = graph("Mul", graph("Sub", totals, blame), _DISCOUNTS / in_family.sum(axis=0))
        blame = graph("Div", blame, graph("Min", graph("Add", rest, np.ones(1)), _MOST_DISCOUNTS))
        if bigan:
            weight = _CRITIC_WEIGHT / (changes**2).sum(axis=1).mean()
            blame = graph("Add", blame, graph.squares(change, np.full((changes.shape[1], 1), weight)))
        blame = graph("Concat", blame, _disorder(graph, healthy), axis=1)
        blame = graph("Div", blame, np.repeat(limits, BANDS) ** 2)
        squared = graph(
            "Max",
            *(graph("MatMul", blame, pick) for pick in np.hsplit(np.eye(len(limits) * BANDS), len(limits))),
            name=BLAME,
        )
    graph("Sqrt", graph("ReduceMax", squared, axes=[1], keepdims=0), name=SCORE)
    shapes: dict[str, list[str | int]] = {
        INPUT: ["windows", len(precision) // BANDS, BANDS],
        SCORE: ["windows"],
        BLAME: ["windows", BANDS],
    }
    summary, *outputs = (helper.make_tensor_value_info(n, TensorProto.FLOAT, s) for n, s in shapes.items())
    model = helper.make_model(
        helper.make_graph(graph.nodes, "health", [summary], outputs, list(graph.constants.values())),
        opset_imports=[helper.make_opsetid("", OPSET)],
        ir_version=IR_VERSION,
    )
    return bytes(model.SerializeToString())


def _disorder(graph: _Graph, healthy: Healthy) -> str:
    """For each band, how many times nearer to health the spectrum comes with it and another changed round.

    Two bands that are swapped are both strange, which would otherwise be put down to strange ground.
    """
    used = (_FAMILY == 0).nonzero()[0]
    orders = np.tile(np.arange(BANDS), (BANDS, BANDS, 1))
    for one, other in np.ndindex(BANDS, BANDS):
        orders[one, other, [one, other]] = other, one
    places = used // BANDS * BANDS + orders[..., used % BANDS]
    standard = healthy.standard[:, used].astype(float)
    precision = np.linalg.inv(standard.T @ standard / len(standard) + np.diag(healthy.slack[used] ** 2))
    flow = graph("Gather", graph("Flatten", INPUT), graph("Cast", places * 1.0, to=TensorProto.INT64), axis=1)
    flow = graph("Div", graph("Sub", flow, healthy.centre[used]), healthy.spread[used])
    flow = graph(
        "ReduceSumSquare", graph("MatMul", flow, np.linalg.cholesky(precision)), axes=[3], keepdims=0
    )
    flow = graph("Add", flow, np.array([_ORDER_FLOOR]))
    as_they_are = graph("ReduceMax", graph("Mul", flow, np.eye(BANDS)), axes=[2], keepdims=0)
    return graph("Div", as_they_are, graph("ReduceMin", flow, axes=[2], keepdims=0))


def _reconstruct(bigan: BiGan, standard: Scores) -> tuple[Scores, Scores]:
    """The errors of reconstruction, and the changes that they make in the critic's features."""

    def leaky(flow: Scores) -> Scores:
        return np.asarray(np.maximum(flow, LEAK * flow))

    def run(flow: Scores, layers: Sequence[Dense]) -> Scores:
        for number, (weights, bias) in enumerate(layers):
            flow = (leaky(flow) if number else flow) @ weights + bias
        return flow

    code = run(standard, bigan.encoder)
    rebuilt = run(code, bigan.generator)
    one, other = (leaky(run(np.hstack([flow, code]), bigan.critic)) for flow in (standard, rebuilt))
    return standard - rebuilt, one - other
