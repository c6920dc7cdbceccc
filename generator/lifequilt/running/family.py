"""A process and its descendants, and the time and memory that they use."""

import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil

TICK = 0.05  # seconds between two measurements
LONGEST_GAP = 4 * TICK  # a longer gap between two means that we were suspended, or busy


class ProcessTree:
    """The processes of one run that `measure` has found so far."""

    def __init__(self, leader: int) -> None:
        self.memory = 0  # bytes, when last measured
        self._leader = leader
        self._members: set[psutil.Process] = set()
        self._cpu_seconds = self._sleep_seconds = 0.0
        self._started_at = self._measured_at = time.monotonic()

    @property
    def seconds(self) -> float:
        """The run's own time: its CPU time, and the time that it slept while we watched.

        So neither a busy machine nor a suspended lifequilt makes a run look slow.
        """
        now = time.monotonic()
        unmeasured = min(now - self._measured_at, TICK)
        return min(self._cpu_seconds + self._sleep_seconds + unmeasured, now - self._started_at)

    @property
    def is_due(self) -> bool:
        """Whether it is time to measure again."""
        return time.monotonic() - self._measured_at >= TICK

    def measure(self) -> None:
        """Find new descendants, and bring `seconds` and `memory` up to date."""
        import psutil  # most runs are over before this is needed

        with suppress(psutil.Error):
            leader = psutil.Process(self._leader)
            self._members |= {leader, *leader.children(recursive=True)}
        self.memory, cpu_seconds, wants_a_core = 0, 0.0, False
        for member in list(self._members):
            try:
                with member.oneshot():
                    self.memory += member.memory_info().rss
                    cpu_seconds += sum(member.cpu_times()[:4])  # with its children that have ended
                    # Other systems call a sleeping process "running" too.
                    wants_a_core |= sys.platform == "linux" and member.status() == "running"
            except psutil.Error:
                self._members.remove(member)
        now = time.monotonic()
        if cpu_seconds <= self._cpu_seconds and not wants_a_core:
            self._sleep_seconds += min(now - self._measured_at, LONGEST_GAP)
        self._cpu_seconds, self._measured_at = max(cpu_seconds, self._cpu_seconds), now

    def kill(self) -> None:
        """End every member, even one that has left the leader's group."""
        for member in self._members:
            import psutil

            with suppress(psutil.Error):
                member.kill()
