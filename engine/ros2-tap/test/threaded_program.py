"""A plain program that knows nothing of the tap: threads, a pool, asyncio and a child process."""

import asyncio
import queue
import random
import subprocess
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

STARTED_S = time.monotonic()


def say(text: object) -> None:
    print(f"{round((time.monotonic() - STARTED_S) * 1000)} ms: {text}")


def slowly(value: int) -> int:
    time.sleep(value)
    return value


async def gather() -> None:
    say(await asyncio.gather(asyncio.sleep(5, "slept"), asyncio.to_thread(slowly, 2)))


def main() -> None:
    jobs: queue.Queue[str] = queue.Queue()
    threading.Timer(10, lambda: jobs.put("job")).start()
    say(jobs.get(timeout=60))
    with ThreadPoolExecutor(2) as pool:
        say(list(pool.map(slowly, [3, 1, 1])))
    asyncio.run(gather())
    child = ["sh", "-c", "sleep 0.1; echo child"]
    say(subprocess.run(child, capture_output=True, timeout=5, check=True).stdout)
    say((random.random(), uuid.uuid4(), hash("text")))


main()
