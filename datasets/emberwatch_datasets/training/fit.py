"""Fits the network to labelled chips. The only module that needs PyTorch."""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn

from emberwatch_flightsw.sensor import to_reflectance

from .examples import Examples
from .export import Layer

DROPOUT = 0.05
# Kernel size, channels, and whether dropout follows.
_LAYERS = ((3, 32, False), (3, 48, False), (1, 64, False), (1, 64, True), (1, 32, True))
_BATCH = 512
_MUON_RATE, _ADAM_RATE, _WEIGHT_DECAY = 0.02, 6e-3, 0.05
_THREADS = 1  # fixed, because the order of floating-point sums depends on it


def fit(examples: Examples, seed: int, steps: int, advance: Callable[[], None]) -> list[Layer]:
    torch.set_num_threads(_THREADS)
    torch.use_deterministic_algorithms(True)
    torch.utils.deterministic.fill_uninitialized_memory = False  # a fifth of the time, and nothing reads it
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    whitening = _whitening(examples)
    blocks, channels = [], whitening.out_channels
    for kernel, width, dropout in _LAYERS:
        convolution = nn.Conv2d(channels, width, kernel, bias=False)
        blocks.append(
            nn.Sequential(convolution, nn.BatchNorm2d(width), nn.ReLU(), nn.Dropout2d(DROPOUT * dropout))
        )
        channels = width
    head = nn.Conv2d(channels, 1, 1)
    network = nn.Sequential(*blocks, head).to(memory_format=torch.channels_last)
    kernels = [block[0].weight for block in blocks]
    matrices = [_as_matrix(kernel.detach()) for kernel in kernels]  # Muon takes only matrices
    others = [tensor for tensor in network.parameters() if all(tensor is not kernel for kernel in kernels)]
    optimisers = (
        torch.optim.Muon(matrices, _MUON_RATE, _WEIGHT_DECAY),
        torch.optim.AdamW(others, _ADAM_RATE, weight_decay=_WEIGHT_DECAY, fused=True),
    )
    schedules = [
        torch.optim.lr_scheduler.OneCycleLR(
            optimiser, optimiser.defaults["lr"], steps, pct_start=0.1, cycle_momentum=False
        )
        for optimiser in optimisers
    ]
    # Half of an example's weight is spent on drawing it more often, which keeps the batches even.
    urgency = np.sqrt(examples.weights, dtype=float)
    ladder, importance = np.cumsum(urgency), urgency * examples.stands_for
    importance /= np.average(importance, weights=urgency)

    for _ in range(steps):
        batch = np.searchsorted(ladder, np.sort(rng.random(_BATCH)) * ladder[-1])
        chips = np.rot90(examples.chips[batch], int(rng.integers(4)), (2, 3))[..., :: rng.choice([-1, 1])]
        inputs = torch.from_numpy(to_reflectance(chips)).contiguous(memory_format=torch.channels_last)
        labels, weights = (torch.from_numpy(a[batch]).float() for a in (examples.labels, importance))
        loss = nn.functional.binary_cross_entropy_with_logits(
            network(whitening(inputs)).ravel(), labels, weights
        )
        network.zero_grad()
        loss.backward()
        for matrix, kernel in zip(matrices, kernels, strict=True):
            matrix.grad = _as_matrix(kernel.grad)
        for stepper in (*optimisers, *schedules):
            stepper.step()
        advance()

    network.eval()
    fused = [nn.utils.fuse_conv_bn_eval(block[0], block[1]) for block in blocks]
    arrays = [(c.weight.detach().numpy(), c.bias.detach().numpy()) for c in (whitening, *fused, head)]
    (mixing, shift), (first, first_bias) = arrays[:2]
    arrays[:2] = [
        (np.einsum("oihw,ij->ojhw", first, mixing[:, :, 0, 0]), first_bias + first.sum((2, 3)) @ shift)
    ]
    dropouts = [dropout for *_, dropout in _LAYERS] + [False]
    return [Layer(np.ascontiguousarray(w), b, d) for (w, b), d in zip(arrays, dropouts, strict=True)]


def _as_matrix(kernel: torch.Tensor) -> torch.Tensor:
    """A view of the same memory, with a row for each output channel."""
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)


def _whitening(examples: Examples) -> nn.Conv2d:
    """A fixed mixing that decorrelates the bands. It is folded into the first layer afterwards."""
    pixels = to_reflectance(examples.chips[:100_000]).swapaxes(0, 1).reshape(examples.chips.shape[1], -1)
    variances, axes = np.linalg.eigh(np.cov(pixels))
    mixing = axes / np.sqrt(variances + 1e-4) @ axes.T
    layer = nn.Conv2d(len(mixing), len(mixing), 1).requires_grad_(False)
    shift = -mixing @ pixels.mean(axis=1, dtype=float)
    layer.load_state_dict({"weight": torch.tensor(mixing[:, :, None, None]), "bias": torch.tensor(shift)})
    return layer
