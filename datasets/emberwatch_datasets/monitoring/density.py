"""Fits the coverage model: a mixture over training's conditions, and the detection rate in each part."""

import numpy as np
from numpy.random import Generator

from emberwatch_flightsw.arrays import Floats
from emberwatch_flightsw.monitor.covariates import COVARIATES
from emberwatch_flightsw.monitor.coverage import CoverageModel, Mixture

_COMPONENTS, _SCENES_PER_COMPONENT, _ITERATIONS = 24, 100, 60
# The least deviation of a component, against that of all scenes. Real ground is more varied than a small
# corpus shows, and must not fall between the components.
_BLUR = 0.4
# Cloud and snow are shares that are mostly 0, so their deviations say little of how far apart two values are.
_LEAST_SPREADS = np.array([0.5 if name in ("cloud", "snow") else 0.01 for name in COVARIATES])
_SHARES = np.array([0, *np.geomspace(2.5e-4, 0.1, 27), *np.linspace(0.15, 1, 18)])
_PRIOR_FIRES = 100  # at the overall rate, which steady a component that saw few


def fit_mixture(rng: Generator, covariates: Floats) -> Mixture:
    """By expectation and maximisation. `covariates` is (scene, covariate)."""
    count = int(np.clip(len(covariates) // _SCENES_PER_COMPONENT, 1, _COMPONENTS))
    spread = np.maximum(covariates.std(axis=0), _LEAST_SPREADS)
    seeds = rng.choice(covariates, count, replace=False)
    members = np.eye(count)[(((covariates[:, None] - seeds) / spread) ** 2).sum(axis=2).argmin(axis=1)]
    for _ in range(_ITERATIONS):
        sizes = members.sum(axis=0) + 1e-6
        centres = members.T @ covariates / sizes[:, None]
        offsets = covariates - centres[:, None]
        scatter = (offsets * members.T[..., None]).swapaxes(1, 2) @ offsets / sizes[:, None, None]
        whitenings = np.linalg.inv(np.linalg.cholesky(scatter + np.diag((_BLUR * spread) ** 2)))
        mixture = Mixture(centres, whitenings, np.log(sizes / sizes.sum()) + np.linalg.slogdet(whitenings)[1])
        members = mixture.weigh(covariates)[1]
    return mixture


def fit_coverage(
    rng: Generator, training: Floats, tried: Floats, fires: Floats, found: Floats
) -> CoverageModel:
    """`training` and `tried` are covariates. Of each tried frame's `fires`, so many were `found`."""
    mixture = fit_mixture(rng, training)
    members = mixture.weigh(tried)[1]
    overall = found.sum() / max(fires.sum(), 1)
    rates = (found @ members + _PRIOR_FIRES * overall) / (fires @ members + _PRIOR_FIRES)
    # Some conditions in scope, such as snow under cloud, are rare in training but have been tried.
    log_densities = np.minimum(
        *(np.quantile(mixture.weigh(scenes)[0], _SHARES) for scenes in (training, tried))
    )
    return CoverageModel(
        mixture.centres, mixture.whitenings, mixture.log_peaks, log_densities, _SHARES, rates
    )
