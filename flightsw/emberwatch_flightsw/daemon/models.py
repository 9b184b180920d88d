"""Which model flies: the newest update that works, or else the one that the daemon was started with."""

import hashlib
from contextlib import suppress
from pathlib import Path

from ..errors import ModelError
from ..leases import being_written
from ..outputs.whole import write_whole

MOST_BYTES = 64 * 10**6
_UPDATES_KEPT = 2
_SERIAL = "[0-9]" * 8


class Models:
    """An update is kept as SERIAL-BASE-SHA256.onnx, and applies only over the model that it replaced."""

    def __init__(self, state: Path, base: Path) -> None:
        self._base, self._folder = base, state / "models"
        self._upload, self._hash = state / "update" / "model.onnx", state / "update" / "model.onnx.sha256"
        for folder in (self._folder, self._upload.parent):
            folder.mkdir(exist_ok=True)
        self._base_hash = _sha256(base.read_bytes())[:16]
        for draft in self._folder.glob(".*.partial"):
            draft.unlink()

    def choices(self) -> list[Path]:
        """Newest first."""
        return [*sorted(self._folder.glob(f"{_SERIAL}-{self._base_hash}-*.onnx"), reverse=True), self._base]

    def is_damaged(self, model: Path) -> bool:
        with suppress(OSError):
            return model != self._base and not model.stem.endswith(_sha256(model.read_bytes()))
        return True

    @property
    def trial_was_cut_short(self) -> bool:
        """By a power cut, or by an update that takes the whole board down."""
        return (self._folder / "trial.onnx").exists()

    @property
    def update_waits(self) -> bool:
        files = self._upload, self._hash
        return all(file.is_file() for file in files) and not any(map(being_written, files))

    def stage(self) -> Path:
        """A checked copy of the upload, to try. Raises `ModelError`."""
        trial = self._folder / "trial.onnx"
        try:
            with self._upload.open("rb") as stream, self._hash.open(encoding="utf-8-sig") as hash_stream:
                model, words = stream.read(MOST_BYTES + 1), hash_stream.read(4096).lower().split()
            if len(model) > MOST_BYTES:
                raise ModelError(f"it is over {MOST_BYTES // 10**6} MB")
            if _sha256(model) not in words:
                raise ModelError(f"its SHA-256 is {_sha256(model)}, which {self._hash.name} does not give")
            write_whole({trial: model})
        except (OSError, UnicodeDecodeError) as error:
            raise ModelError(f"it could not be read or copied: {error}") from error
        return trial

    def install(self, trial: Path, sha256: str) -> None:
        earlier = sorted(self._folder.glob(f"{_SERIAL}-*.onnx"))
        serial = int(earlier[-1].name[:8]) + 1 if earlier else 1
        name = f"{self._base_hash}-{sha256}.onnx"
        if earlier and earlier[-1].name.endswith(name):  # sent twice, it must not push out its fallback
            trial.replace(earlier[-1])
            return
        trial.rename(self._folder / f"{serial:08}-{name}")
        for model in earlier[: 1 - _UPDATES_KEPT]:
            model.unlink()

    def clear_upload(self) -> None:
        for file in (self._hash, self._upload, self._folder / "trial.onnx"):
            file.unlink(missing_ok=True)


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
