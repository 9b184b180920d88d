"""Hashes that tie evidence to the code and the model that it was made with."""

from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

PACKAGES = (
    "emberwatch_benchmarks",
    "emberwatch_datasets",
    "emberwatch_flightsw",
    "emberwatch_ground",
    "emberwatch_report",
    "emberwatch_requirements",
    "emberwatch_trace",
)
_SOURCES = {".css", ".html", ".js", ".py", ".toml"}


def code_sha256() -> str:
    """Of every package's source and templates, whatever the line endings and however it was installed."""
    digest = sha256()
    for package in PACKAGES:
        folder = _folder(package)
        sources = (path for path in folder.rglob("*") if path.suffix in _SOURCES)
        for name in sorted(path.relative_to(folder).as_posix() for path in sources):
            if "/." not in f"/{name}":  # editors keep locks and checkpoints in hidden files
                digest.update(f"{package}/{name} {source_sha256(folder / name)}\n".encode())
    return digest.hexdigest()


def source_sha256(path: Path) -> str:
    return sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def shipped_model_sha256() -> str:
    return sha256((_folder("emberwatch_flightsw") / "models" / "segmenter.onnx").read_bytes()).hexdigest()


def _folder(package: str) -> Path:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"{package} is not installed; install Emberwatch again", name=package)
    return Path(spec.origin).parent
