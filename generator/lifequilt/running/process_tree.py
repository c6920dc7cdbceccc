"""A process and its descendants, and the time and memory that they use."""

import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil

TICK = 0.05  # seconds between two measurements
SECONDS_BETWEEN_SEARCHES = 0.5
LONGEST_GAP = 4 * TICK  # a longer gap between measurements means that we were suspended, or busy


class ProcessTree:
    """The processes of one run that `measure` has found so far."""

    def __init__(self, leader_id: int) -> None:
        self.memory = 0  # bytes, when last measured
        self._leader_id = leader_id
        self._leader: psutil.Process | None = None
        self._members: set[psutil.Process] = set()
        self._cpu_seconds = self._sleep_seconds = 0.0
        self._started_at = self._measured_at = self._searched_at = time.monotonic()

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
        """Bring `seconds` and `memory` up to date."""
        now, cpu_before = time.monotonic(), self._cpu_seconds
        is_working = self._measure_members() or self._cpu_seconds > cpu_before
        # A search reads the system's whole table of processes, so it is rare while all is busy.
        if not is_working or now - self._searched_at > SECONDS_BETWEEN_SEARCHES:
            self._find_members()
            is_working = self._measure_members() or self._cpu_seconds > cpu_before
        if not is_working:
            self._sleep_seconds += min(now - self._measured_at, LONGEST_GAP)
        self._measured_at = time.monotonic()

    def kill(self) -> None:
        """End every member, even one that has left the leader's process group."""
        if not self._members:
            return
        import psutil

        self._find_members()
        for member in self._members:
            with suppress(psutil.Error):
                member.kill()

    def _find_members(self) -> None:
        import psutil  # most runs are over before this is needed

        with suppress(psutil.Error):
            self._leader = self._leader or psutil.Process(self._leader_id)
            self._members |= {self._leader, *self._leader.children(recursive=True)}
        self._searched_at = time.monotonic()

    def _measure_members(self) -> bool:
        """Add up the members' memory and CPU time. Return True if one is waiting for a core."""
        import psutil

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
        self._cpu_seconds = max(cpu_seconds, self._cpu_seconds)
        return wants_a_core
