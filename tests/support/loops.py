import asyncio
from concurrent.futures import ThreadPoolExecutor

from tests.support.client import PATIENCE_SECONDS


def run_async(coroutine):
    """Like asyncio.run, on another thread: Playwright may hold this one's event loop."""
    with ThreadPoolExecutor(1) as apart:
        return apart.submit(asyncio.run, asyncio.wait_for(coroutine, 60)).result()


async def eventually(condition):
    for _ in range(int(100 * PATIENCE_SECONDS)):
        if condition():
            return
        await asyncio.sleep(0.01)
    raise TimeoutError
