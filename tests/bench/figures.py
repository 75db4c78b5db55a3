"""A benchmark's figures, and how they stand against their targets."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """One measurement. Those without a target explain those with one."""

    key: str
    value: float
    at_most: float | None = None

    @property
    def missed(self):
        return self.at_most is not None and not self.value <= self.at_most

    def __str__(self):
        line = f"  {self.key:<28}{round(self.value, 2):>9}"
        if self.at_most is None:
            return line
        verdict = "MISSED" if self.missed else "met"
        return f"{line}   target {self.at_most} or less: {verdict}"
