"""Where judged episodes are gathered, weighed against each other and turned into findings."""

from collections import defaultdict, deque
from collections.abc import Iterable

from acmotion.core.replay.selection import Selection
from acmotion.core.traffic.delivery import Delivery
from acmotion.findings.candidate import AFTER_CAUSE_S, Candidate
from acmotion.findings.damage import Damage, damage_to
from acmotion.findings.episode import Episode
from acmotion.findings.finding import Finding

MAX_FINDINGS = 5000
MAX_RECENT = 200  # Only this many of the latest can still be settled, or account for one that is.
SETTLING_S = 1.5  # By then the next report has come, and so has a resend.
PATIENCE_S = 5.0  # A gap that is not filled by then is the capture's.


class FindingLog:
    """Past MAX_FINDINGS it keeps the most serious, and `is_full` says so."""

    def __init__(self, selection: Selection) -> None:
        self.delivery: Delivery | None = None  # Only records that came from packets have one.
        self._has_dropped = False
        self._selection = selection
        self._candidates: list[Candidate] = []
        self._recent: deque[Candidate] = deque(maxlen=MAX_RECENT)

    def file(self, candidate: Candidate) -> None:
        # What is just outside the selection may account for something that is inside it.
        if self._is_in_time(candidate.episode, AFTER_CAUSE_S):
            self._candidates.append(candidate)
            self._recent.append(candidate)
            if len(self._candidates) >= 2 * MAX_FINDINGS:
                self._keep_most_serious()

    def findings(self) -> list[Finding]:
        return [each.finding() for each in self.candidates()]

    def candidates(self) -> list[Candidate]:
        """Ask at the end: only then are ids, names and the fate of each packet certain."""
        self._keep_most_serious()
        by_object = defaultdict(list)
        for candidate in self._candidates:
            by_object[candidate.episode.tracked.index].append(candidate)
        upheld = (
            self._upheld(each, by_object[each.episode.tracked.index]) for each in self._candidates
        )
        return sorted(filter(None, upheld), key=Candidate.rank)

    def take_settled(self, now: float, ongoing: list[Candidate]) -> list[Finding]:
        """Hand over, once each, those that have had no new evidence for a moment."""
        known = [*self._recent, *ongoing]
        settled = []
        for candidate in known:
            episode = candidate.episode
            quiet = now - episode.end_time
            if episode.was_told or quiet < SETTLING_S:
                continue
            upheld = self._upheld(candidate, known)
            episode.was_told = upheld is not None or quiet > PATIENCE_S
            if upheld is not None:
                settled.append(upheld.finding())
        return settled

    def is_full(self) -> bool:
        self._keep_most_serious()
        return self._has_dropped

    def _upheld(self, candidate: Candidate, others: Iterable[Candidate]) -> Candidate | None:
        """It as it is to be reported, or None if it is unwanted, explained or in doubt."""
        episode = candidate.episode
        if episode.is_excused or not (episode.tracked.is_chosen and self._is_in_time(episode, 0.0)):
            return None
        if any(other.accounts_for(candidate) for other in others):
            return None
        damage = damage_to(episode, self.delivery)
        if damage is Damage.LINK:
            return candidate.blamed_on_the_link()
        return candidate if damage is Damage.NONE else None

    def _is_in_time(self, episode: Episode, margin: float) -> bool:
        wanted = self._selection
        return episode.time <= wanted.end + margin and episode.end_time >= wanted.start - margin

    def _keep_most_serious(self) -> None:
        self._candidates.sort(key=Candidate.rank)
        if any(not each.rank()[0] for each in self._candidates[MAX_FINDINGS:]):
            self._has_dropped = True
        del self._candidates[MAX_FINDINGS:]
