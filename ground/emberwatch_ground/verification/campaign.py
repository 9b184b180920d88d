"""One run of the verifier: its inputs, its cases and the hashes that name them."""

import hashlib
import shlex
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from emberwatch_datasets.labelled import Labelled, labelled_sha256, list_labelled
from emberwatch_flightsw import Detector
from emberwatch_flightsw.models import SHIPPED_MODEL
from emberwatch_requirements import Profile, Requirements, code_sha256, load_requirements, read_profile

from .factors import check_simulated_ranges
from .plan import FULL, QUICK, Case, Sizes, real_cases, simulated_cases
from .sweep import FlightDetector, Job
from .trials import Detects, Rules


@dataclass(frozen=True)
class Options:
    """As the command takes them."""

    corpus: Path | None = None
    model: Path | None = None
    requirements: Path | None = None
    profile: Path | None = None
    device: str = "auto"
    seed: int = 0
    frames: int | None = None
    quick: bool = False

    def replay_command(self, case: str, out: Path) -> str:
        words = [
            "emberwatch",
            "verify",
            "--out",
            str(out),
            "--seed",
            str(self.seed),
            *["--quick"] * self.quick,
        ]
        for name in ("corpus", "model", "requirements"):
            words += [f"--{name}", str(path)] if (path := getattr(self, name)) else []
        words += ["--frames", str(self.frames)] if self.frames else []
        words += ["--device", self.device] * (self.device != "auto")
        return shlex.join([*words, "--replay", case])


@dataclass(frozen=True)
class Campaign:
    options: Options
    requirements: Requirements
    profile: Profile
    sizes: Sizes
    make_detector: Callable[[], Detects]
    model_sha256: str
    frames: list[Labelled]
    left_out: dict[str, list[str]]
    """The corpus's other frames, by the cause."""

    @classmethod
    def of(cls, options: Options) -> "Campaign":
        """Reads every input, so that a wrong one is refused before the long run."""
        requirements, profile = load_requirements(options.requirements), read_profile(options.profile)
        check_simulated_ranges(requirements.table, requirements.limits.lowest_sun_deg)
        listed = list_labelled(options.corpus.resolve()) if options.corpus else []
        network = Detector(options.device, options.model).network
        make_detector = FlightDetector((options.model or SHIPPED_MODEL).read_bytes(), options.device)
        sizes = QUICK if options.quick else FULL
        sizes = replace(sizes, frames=options.frames or sizes.frames)
        frames, left_out = [], defaultdict(list)
        for frame in listed:
            if frame.entry.scene in network.training_scenes:
                left_out["the model was trained or tuned on their scenes"].append(frame.entry.file)
            elif not frame.labelled:
                left_out["no patch of their scenes has a mask, even an empty one"].append(frame.entry.file)
            else:
                frames.append(frame)
        if sizes.real_frames and len(frames) > sizes.real_frames:
            read = {turn * len(frames) // sizes.real_frames for turn in range(sizes.real_frames)}
            unread = [frame.entry.file for at, frame in enumerate(frames) if at not in read]
            frames, left_out["a quick run reads only some"] = [frames[at] for at in sorted(read)], unread
        return cls(options, requirements, profile, sizes, make_detector, network.sha256, frames, left_out)

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.requirements.limits, self.requirements.table, self.sizes, self.options.seed)

    @cached_property
    def cases(self) -> list[Case]:
        """Real ones first, so that an unreadable frame is met early."""
        return [*real_cases(self.frames, self.sizes), *simulated_cases(self.rules.table, self.sizes)]

    @cached_property
    def hashes(self) -> dict[str, str | None]:
        return {
            "model": self.model_sha256,
            "requirements": self.requirements.sha256,
            "corpus": labelled_sha256(self.frames) if self.options.corpus else None,
            "code": code_sha256(),
        }

    @property
    def job(self) -> Job:
        return Job(self.make_detector, self.rules, str(self.hashes["code"]))

    @property
    def journal_name(self) -> str:
        """Differs if anything does that a case's result depends on."""
        inputs = repr((self.hashes, self.sizes, self.options.seed, self.options.device))
        return f"unfinished-{hashlib.sha256(inputs.encode()).hexdigest()[:16]}.sqlite"
