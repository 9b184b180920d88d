"""Keeps a warm worker with a good model at hand, through crashes and updates."""

import shutil
from collections.abc import Callable
from pathlib import Path
from time import monotonic

from ..errors import ModelError
from ..link.packets import EventKind
from .crew import Worker
from .jobs import Crashed, Ready, Refused, Start
from .models import Models
from .settings import Frames

_START_S = 600.0
"""TensorRT can take minutes to build an engine."""


class Judges:
    def __init__(
        self,
        models: Models,
        device: str,
        frames: Frames,
        scratch: Path,
        tell: Callable[[EventKind, str], None],
        while_waiting: Callable[[], None],
    ) -> None:
        self._models, self._device, self._frames, self._scratch = models, device, frames, scratch
        self._tell, self._while_waiting = tell, while_waiting
        self._worker: Worker | None = None
        self.ready = Ready("", "")
        self.memory = b""
        """What the next worker's monitor starts from."""
        scratch.mkdir(exist_ok=True)

    @property
    def pid(self) -> int | None:
        worker = self._worker  # the link's thread asks too
        return worker.pid if worker else None

    def worker(self) -> Worker:
        """Starts one if need be. An update that no longer works is dropped, once an earlier model does."""
        failures: dict[Path, str] = {}
        for model in [] if self._worker and self._worker.alive else self._models.choices():
            cause = "its hash has changed" if self._models.is_damaged(model) else self._start(model)
            if cause is None:
                for update, why in failures.items():
                    update.unlink(missing_ok=True)
                    self._tell("model_refused", f"rolled back to {self.ready.model_sha256[:16]}: {why}")
                break
            failures[model] = cause
        if self._worker is None or not self._worker.alive:
            raise ModelError(f"the detector did not start: {[*failures.values(), 'it was killed'][0]}")
        return self._worker

    def take_update(self, frames_wait: bool) -> None:
        """The old worker stops first, since a small board has no memory for two. Frames wait meanwhile."""
        if not self._models.update_waits or (frames_wait and self._models.trial_was_cut_short):
            return
        try:
            trial = self._models.stage()
            if cause := self._start(trial):
                raise ModelError(cause.replace(f"{trial}: ", ""))
            self._models.install(trial, self.ready.model_sha256)
            self._tell("model_installed", self.ready.model_sha256)
        except (ModelError, OSError) as error:
            if isinstance(error, OSError):
                self.stop()
            self.worker()
            self._tell("model_refused", f"kept {self.ready.model_sha256[:16]}: {error}")
        self._models.clear_upload()

    def stop(self) -> None:
        if self._worker:
            self._worker.stop()
            self._worker = None
        for unpacked in self._scratch.glob("*"):  # by a worker that was killed
            shutil.rmtree(unpacked, ignore_errors=True)

    def _start(self, model: Path) -> str | None:
        """None, or why not. A model is not blamed for a single death of its worker."""
        for _ in range(self._frames.crashes + 1):
            self.stop()
            self._worker, deadline = Worker(self._while_waiting), monotonic() + _START_S
            answer = self._worker.ask(
                Start(self._device, model, self._frames, self._scratch, self.memory), _START_S
            )
            if isinstance(answer, Ready):
                self.ready = answer
                return None
            if isinstance(answer, Refused) or monotonic() > deadline:
                break
        self.stop()
        return answer.cause if isinstance(answer, Refused | Crashed) else repr(answer)
