"""What a user might write in place of `bag diff`: it only says which payloads differ."""

import sys
from collections import Counter, defaultdict, deque
from itertools import zip_longest
from pathlib import Path

from rosbags.highlevel import AnyReader


def main() -> int:
    unpaired: list[defaultdict[str, deque[bytes]]] = [defaultdict(deque), defaultdict(deque)]
    differing: Counter[str] = Counter()
    with AnyReader([Path(sys.argv[1])]) as baseline, AnyReader([Path(sys.argv[2])]) as candidate:
        for pair in zip_longest(baseline.messages(), candidate.messages()):
            for side, message in enumerate(pair):
                if message is None:
                    continue
                topic, payload = message[0].topic, message[2]
                if not unpaired[1 - side][topic]:
                    unpaired[side][topic].append(payload)
                elif unpaired[1 - side][topic].popleft() != payload:
                    differing[topic] += 1
    for topics in unpaired:
        differing += Counter({topic: len(left) for topic, left in topics.items()})
    for topic, count in differing.items():
        print(f"{topic}: {count} differ")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
