import asyncio
from concurrent.futures import ThreadPoolExecutor


def run_async(coroutine):
    """Like asyncio.run, on another thread: Playwright may hold this one's event loop."""
    with ThreadPoolExecutor(1) as apart:
        return apart.submit(asyncio.run, asyncio.wait_for(coroutine, 60)).result()
