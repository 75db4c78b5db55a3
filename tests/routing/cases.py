"""Reading a file of cases."""

from dataclasses import dataclass
from pathlib import Path

import probatio
import yaml

from custom_components.kai.voice.assistant import MAX_TYPED_CHARACTERS
from custom_components.kai.voice.history import MAX_EXCHANGES

SHIPPED = Path(__file__).with_name("cases.yaml")


class CaseError(Exception):
    """A case cannot be run. The text says which, and why."""


@dataclass(frozen=True)
class Case:
    group: str
    name: str
    say: str
    expect: list[tuple[str, dict[str, list[str]]]]
    """Each right decision, with the patterns that its fields must all match."""
    history: list[tuple[str, str]]
    facts: list[str]
    setup: list[tuple[str, dict]]
    """Kai's actions to run first, with their fields."""

    @property
    def id(self):
        return f"{self.group}/{self.name}"

    @property
    def conversation(self):
        return " ".join([*(line for pair in self.history for line in pair), self.say])

    def allows(self, decision):
        return any(name == decision for name, _ in self.expect)


class _Loader(yaml.BaseLoader):
    """Reads every value as text: YAML would make True of "yes", and 390 of "6:30"."""

    def construct_mapping(self, node, deep=False):
        seen = []
        for key, _ in node.value:
            if key.value in seen:
                raise yaml.MarkedYAMLError(
                    problem=f"{key.value} is there twice", problem_mark=key.start_mark
                )
            seen.append(key.value)
        return super().construct_mapping(node, deep)


def _listed(value):
    return value if isinstance(value, list) else [value]


def _with_fields(value):
    return {value: {}} if isinstance(value, str) else value


def _some(item):
    return probatio.All(_listed, [item], probatio.Length(min=1))


def _pairs(entries):
    return [pair for entry in entries for pair in entry.items()]


_TEXT = probatio.All(
    str, probatio.Strip, probatio.Length(min=1, max=MAX_TYPED_CHARACTERS)
)
_DECISION = probatio.All(
    _with_fields, {str: {str: _some(_TEXT)}}, probatio.Length(min=1)
)
_EXCHANGE = {probatio.Required("owner"): _TEXT, probatio.Required("kai"): _TEXT}
_CASE = probatio.Schema(
    {
        probatio.Required("say"): _TEXT,
        probatio.Required("expect"): _some(_DECISION),
        "history": probatio.All(_some(_EXCHANGE), probatio.Length(max=MAX_EXCHANGES)),
        "facts": _some(_TEXT),
        "setup": _some({str: dict}),
    }
)


def load_cases(path):
    """Return a file's cases, or raise CaseError."""
    try:
        with path.open("rb") as file:
            groups = yaml.load(file, _Loader)
    except OSError as err:
        raise CaseError(f"cannot read {path}: {err.strerror}") from err
    except yaml.YAMLError as err:
        raise CaseError(f"{path} is not valid YAML: {err}") from err
    if not isinstance(groups, dict) or not all(
        isinstance(group, dict) for group in groups.values()
    ):
        raise CaseError(f"{path} must hold groups by name, each with cases by name")
    return [
        _read_case(group, name, given)
        for group, cases in groups.items()
        for name, given in cases.items()
    ]


def _read_case(group, name, given):
    try:
        case = _CASE(given)
    except probatio.Invalid as err:
        raise CaseError(f"case {group}/{name}: {err}") from err
    return Case(
        group,
        name,
        case["say"],
        expect=_pairs(case["expect"]),
        history=[(it["owner"], it["kai"]) for it in case.get("history", ())],
        facts=case.get("facts", []),
        setup=_pairs(case.get("setup", ())),
    )
