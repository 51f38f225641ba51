"""Write profiles as one HTML page that needs no other file, no script and no network."""

from collections.abc import Sequence
from pathlib import Path

import jinja2

from hf_crosslingual.atomic import atomic_file

from .descriptions import SECTIONS, describe_feature, section
from .result import Profile
from .topics import TOPICS, topic_number


def render_report(profiles: Sequence[Profile]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = lambda share: f"{min(max(round(100 * share), 1), 99)}%"
    environment.globals.update(
        describe=describe_feature,
        section=section,
        sections=SECTIONS,
        relations=lambda feature: TOPICS[topic_number(feature)].relations,
    )
    return environment.get_template("report.html").render(profiles=profiles)


def write_report(profiles: Sequence[Profile], path: str | Path) -> None:
    with atomic_file(path) as temporary:
        temporary.write_text(render_report(profiles), encoding="utf-8", errors="replace")
