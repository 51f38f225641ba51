"""Write profiles as one HTML page that needs no other file, no script and no network."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
import regex

from hf_crosslingual.atomic import atomic_file
from hf_crosslingual.errors import InputError
from hf_crosslingual.files import StrPath
from hf_crosslingual.outputs import check_output, contains
from hf_langvec.databases.descriptions import SECTIONS, describe_feature, section
from hf_langvec.databases.wals_grambank import CITATIONS, TITLES, load_database
from hf_langvec.profile.databases.prediction import DatabaseProfile
from hf_langvec.profile.evidence.records import CATEGORIES, as_rate, with_base
from hf_langvec.profile.prediction import as_shown
from hf_langvec.profile.result import Profile
from hf_langvec.profile.sketch.order_claims import ORDER_TOPICS

_RIGHT_TO_LEFT = regex.compile(r"[\p{M}◌=-]*[\p{Bidi_Class=R}\p{Bidi_Class=AL}][\w=-]*")


def render_report(profiles: Sequence[Profile | DatabaseProfile]) -> str:
    """The results of `profile_database` also get a table in that database's terms."""
    texts = _texts(profiles)
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(section=section, isolated=_isolated, with_base=with_base, shown=as_shown)
    environment.globals.update(describe=describe_feature, sections=SECTIONS, categories=CATEGORIES, rate=as_rate)
    template = environment.get_template("report.html")
    features = list(dict.fromkeys(name for text in texts for name in text.features))  # a sign language has no sounds
    return template.render(
        profiles=texts, titles=_titles(texts), topics=_topics(texts), features=features, database=_database(profiles)
    )


def _texts(profiles: Sequence[Profile | DatabaseProfile]) -> list[Profile]:
    return [each.profile if isinstance(each, DatabaseProfile) else each for each in profiles]


def _database(profiles: Sequence[Profile | DatabaseProfile]) -> dict[str, Any] | None:
    results = [each for each in profiles if isinstance(each, DatabaseProfile)]
    if not results:
        return None
    name, settled = results[0].database, {key for result in results for key in result.sketch()}
    if [result.database for result in results] != [name] * len(profiles):
        raise InputError("Found profiles in the terms of different databases. Write a report for each.")
    rows = [feature for feature in load_database(name).features if feature.id in settled]
    return {"results": results, "title": TITLES[name], "rows": rows, "credit": CITATIONS[name]}


def _isolated(summary: str) -> str:
    """Keep words that are written from right to left from reordering the list around them."""
    return _RIGHT_TO_LEFT.sub("\u2068\\g<0>\u2069", summary)


def _topics(profiles: Sequence[Profile]) -> dict[str, list[str]]:
    """By section, the topics on which any of the texts has a claim."""
    claims = [claim for profile in profiles for claim in profile.claims]
    ranks = {topic: rank for rank, topic in enumerate([*ORDER_TOPICS.values(), *CATEGORIES.values()])}
    claims.sort(key=lambda claim: ranks.get(claim.topic, len(ranks)))
    topics = {
        title: list(dict.fromkeys(claim.topic for claim in claims if claim.section == title)) for title in SECTIONS
    }
    return {title: own for title, own in topics.items() if own}


def _titles(profiles: Sequence[Profile]) -> list[str]:
    """Reports get passed on, so they name folders only where those tell two texts apart."""
    names = [Path(profile.path).name or profile.path for profile in profiles]
    return names if len(set(names)) == len(names) else [profile.path for profile in profiles]


def is_report(path: Path) -> bool:
    """Whether `write_report` wrote this file."""
    return contains(path, "<title>Typological profile: ", "default-src 'none'; style-src 'unsafe-inline'")


def write_report(profiles: Sequence[Profile | DatabaseProfile], path: StrPath, overwrite: bool = False) -> None:
    """Write one HTML page, with the profiles side by side. Only an earlier such page is replaced unasked."""
    check_output(path, is_report, [text.path for text in _texts(profiles)], overwrite)
    with atomic_file(path) as temporary:
        temporary.write_text(render_report(profiles), encoding="utf-8", errors="replace")
