"""Runs one case again, and keeps its frames and results to look at."""

from pathlib import Path

from emberwatch_flightsw import Detection, EmberwatchError
from emberwatch_flightsw.outputs.rasters import frame_geotiff
from emberwatch_flightsw.outputs.results import write_results
from emberwatch_flightsw.outputs.whole import write_whole

from .campaign import Campaign
from .evidence import Evidence
from .sweep import one_thread
from .trials import Trial


def replay(campaign: Campaign, name: str, folder: Path) -> list[Evidence]:
    case = next((case for case in campaign.cases if case.name == name), None)
    if case is None:
        raise EmberwatchError(
            f"this run has no case {name}; use a name from the report, such as {campaign.cases[-1].name}, "
            "with the command that it prints"
        )

    def keep(frame_name: str, detection: Detection) -> None:
        path = folder / f"{frame_name}.tif"
        write_whole({path: frame_geotiff(detection.frame)})
        write_results(detection, path, folder, picture=True)

    one_thread()
    evidence = Trial(campaign.make_detector(), campaign.rules, keep).run(case)
    write_whole({folder / f"{part.grade}.json": part.model_dump_json(indent=1).encode() for part in evidence})
    return evidence
