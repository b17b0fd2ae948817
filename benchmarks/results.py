"""What one run measured, and the targets that it was held to.

A target for speed is a ratio to something timed in the same run, so that a slow CPU meets it too.
"""

import json
import operator

import attrs

_COMPARISONS = {"at least": operator.ge, "at most": operator.le}


@attrs.frozen
class Target:
    name: str
    value: float
    bound: str
    limit: float

    @property
    def is_met(self):
        return _COMPARISONS[self.bound](self.value, self.limit)

    def __str__(self):
        verdict = "ok" if self.is_met else "MISSED"
        return f"{verdict:6} {self.value:9,.2f}  {self.bound:8} {self.limit:<5g} {self.name}"


@attrs.define
class Results:
    """A missed target is only noted here, so the benchmark that found it goes on to its other figures.

    `extent` is "whole", "partial" if some benchmarks were not run, or "failed" if one raised an error.
    """

    machine: dict = attrs.Factory(dict)
    extent: str = "partial"
    tables: dict[str, list[dict]] = attrs.Factory(dict)
    targets: list[Target] = attrs.Factory(list)

    def add(self, table, name, **facts):
        """Add a row to a table. The facts `seconds` and `mebibytes` hold a figure for each contender."""
        self.tables.setdefault(table, []).append({"name": name, **facts})
        print(f"\n{table}, {name}: {facts}", end=" ", flush=True)

    def at_least(self, name, value, limit):
        self.targets.append(Target(name, value, "at least", limit))

    def at_most(self, name, value, limit):
        self.targets.append(Target(name, value, "at most", limit))

    def hold_to(self, rival, job, seconds, *, speed):
        """Set the target that each other contender in `seconds` is `speed` times as fast as `rival`."""
        for contender, taken in seconds.items():
            if contender != rival:
                self.at_least(f"{job}: speed of {contender} over {rival}", seconds[rival] / taken, speed)

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(attrs.asdict(self), indent=1), "utf-8")

    @classmethod
    def load(cls, path):
        fields = json.loads(path.read_text("utf-8"))
        return cls(**fields | {"targets": [Target(**target) for target in fields["targets"]]})
