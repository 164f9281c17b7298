"""What the audit has found."""

from dataclasses import dataclass, field


@dataclass
class Findings:
    """Each is a sentence. `mismatches` are about results, standings, jobs and recovery."""

    lost: list[str] = field(default_factory=list)
    doubled: list[str] = field(default_factory=list)
    mismatches: list[str] = field(default_factory=list)

    def count(self, what: str, acknowledged: int, stored: int) -> None:
        sentence = f"{what}: {acknowledged} acknowledged, {stored} stored"
        self.lost += [sentence] * (acknowledged - stored)
        self.doubled += [sentence] * (stored - acknowledged)
