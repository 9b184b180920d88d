"""Trains a bidirectional GAN with reconstruction hints on healthy windows. It needs PyTorch."""

from itertools import pairwise

import torch
from torch import nn
from torch.nn.functional import mse_loss, softplus

from emberwatch_flightsw.arrays import Scores

from .scoring import LEAK, BiGan, Dense

_CODE, _WIDTH = 12, 64
_BATCH, _RATE = 128, 2e-3
_HINT = 30.0  # the weight of the reconstruction errors, against the adversarial loss


def train_bigan(standard: Scores, seed: int, steps: int) -> BiGan:
    """The discriminator tells (x, E(x)) from (G(z), z). The hints ask that E and G undo each other."""
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    windows, features = torch.from_numpy(standard), standard.shape[1]
    encoder, generator = _network(features, _WIDTH, _WIDTH, _CODE), _network(_CODE, _WIDTH, _WIDTH, features)
    discriminator = _network(features + _CODE, _WIDTH, _WIDTH // 2, 1)
    sides = [*encoder.parameters(), *generator.parameters()], list(discriminator.parameters())
    optimisers = [torch.optim.Adam(side, _RATE, (0.5, 0.99), fused=True) for side in sides]
    schedules = [torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps) for optimiser in optimisers]
    signs = torch.tensor([-1.0, 1.0]).repeat_interleave(_BATCH)
    for _ in range(steps):
        real, drawn = windows[torch.randint(len(windows), (_BATCH,))], torch.randn(_BATCH, _CODE)
        code, made = encoder(real), generator(drawn)
        verdicts = discriminator(
            torch.hstack([torch.vstack([real, made]), torch.vstack([code, drawn])])
        ).ravel()
        hints = mse_loss(generator(code), real) + 0.1 * mse_loss(encoder(made), drawn)
        losses = softplus(-signs * verdicts).mean() + _HINT * hints, softplus(signs * verdicts).mean()
        for optimiser, side, loss in zip(optimisers, sides, losses, strict=True):
            optimiser.zero_grad()
            loss.backward(inputs=side, retain_graph=True)
        for stepper in (*optimisers, *schedules):
            stepper.step()
    return BiGan(_layers(encoder), _layers(generator), _layers(discriminator)[:-1])


def _network(*widths: int) -> nn.Sequential:
    steps = [step for pair in pairwise(widths) for step in (nn.Linear(*pair), nn.LeakyReLU(LEAK))]
    return nn.Sequential(*steps[:-1])


def _layers(network: nn.Sequential) -> list[Dense]:
    return [(layer.weight.detach().numpy().T, layer.bias.detach().numpy()) for layer in network[::2]]
