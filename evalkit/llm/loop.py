"""Running coroutines from a script or from a notebook cell, which already has an event loop."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


def run_coroutine(coroutine: Coroutine[Any, Any, T]) -> T:
    try:
        asyncio.get_running_loop()
        in_a_loop = True
    except RuntimeError:
        in_a_loop = False
    if not in_a_loop:
        return asyncio.run(coroutine)
    loop = asyncio.new_event_loop()
    task = loop.create_task(coroutine)
    try:
        with ThreadPoolExecutor(1) as worker:
            try:
                return worker.submit(loop.run_until_complete, task).result()
            except KeyboardInterrupt:  # an interrupted cell must not go on spending
                loop.call_soon_threadsafe(task.cancel)
                raise
    finally:
        loop.close()
