"""Whether the `ground` extra is installed."""

from importlib.util import find_spec

from emberwatch_flightsw import EmberwatchError

_MODULES = (
    "argon2",
    "doorstop",
    "fastapi",
    "httpx",
    "prometheus_client",
    "threadpoolctl",
    "uvicorn",
    "xstatic",
)


def has_ground_extra() -> bool:
    return all(map(find_spec, _MODULES))


def need_ground_extra(command: str) -> None:
    if not has_ground_extra():
        raise EmberwatchError(
            f'{command} needs the ground extra; in the Emberwatch folder, run: pip install ".[ground]"'
        )
