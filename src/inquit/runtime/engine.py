"""Running a network with ONNX Runtime. Nothing else imports it."""

import ctypes
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from inquit.errors import UsageError, explaining_imports

Job = TypeVar("Job")
Result = TypeVar("Result")

CPU = "CPUExecutionProvider"
GPUS = ("CUDAExecutionProvider", "MIGraphXExecutionProvider", "DmlExecutionProvider")
QUEUED = 4  # jobs for each thread
DEVICES = ("auto", "cpu", "gpu")
_GPU_REMEDY = "Install onnxruntime-gpu in place of onnxruntime, with its drivers, or use the device 'cpu'."

_loaded: dict[tuple[Path, str], Any] = {}  # by graph and provider
_loading: dict[Path, threading.Lock] = {}


def onnxruntime() -> Any:
    """The library, imported with its telemetry off."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    with explaining_imports():
        import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime


def provider(device: str) -> str:
    """The execution provider for a device: auto, cpu or gpu."""
    if device not in DEVICES:
        raise UsageError(f"There is no device called {device!r}.", f"Choose from {', '.join(DEVICES)}.")
    available = () if device == "cpu" else onnxruntime().get_available_providers()
    gpu = next((name for name in GPUS if name in available), None)
    if device == "gpu" and gpu is None:
        raise UsageError("A GPU was asked for, but this build of ONNX Runtime has no GPU support.", _GPU_REMEDY)
    return gpu or CPU


def session(for_cpu: Path, for_gpu: Path | None = None, device: str = "cpu", keeps_memory: bool = True) -> Any:
    """A network ready to run, from the graph that suits the device. Each run takes one thread.

    One that `keeps_memory` holds the most that any run has needed, which makes many small runs quicker.
    """
    chosen = provider(device)
    if chosen != CPU:
        loaded = _load(for_gpu or for_cpu, chosen, keeps_memory)
        if chosen in loaded.get_providers():  # without its drivers, a provider is silently dropped
            return loaded
        if device == "gpu":
            raise UsageError("A GPU was asked for, but ONNX Runtime could not start one.", _GPU_REMEDY)
    return _load(for_cpu, CPU, keeps_memory)


def unload(graphs: Collection[str]) -> None:
    """Free the networks that were loaded from files of these names."""
    for graph, chosen in list(_loaded):
        if graph.name in graphs:
            _loaded.pop((graph, chosen), None)
    release_memory()


def release_memory() -> None:
    """Hand back to the system what has been freed. glibc would keep it for the thread that had it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _load(graph: Path, chosen: str, keeps_memory: bool) -> Any:
    with _loading.setdefault(graph, threading.Lock()):  # another thread may have begun on it
        network = _loaded.get((graph, chosen))
        if network is None:
            network = _loaded[graph, chosen] = _read(graph, chosen, keeps_memory)
    return network


def _read(graph: Path, chosen: str, keeps_memory: bool) -> Any:
    options = onnxruntime().SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # a pattern is kept for every input shape, and ours all differ
    options.enable_cpu_mem_arena = keeps_memory
    options.log_severity_level = 3
    return onnxruntime().InferenceSession(str(graph), options, providers=list(dict.fromkeys([chosen, CPU])))


def workers(network: Any, threads: int) -> int:
    """How many runs of a network may go on at once. DirectML allows only one."""
    return 1 if "DmlExecutionProvider" in network.get_providers() else threads


def in_parallel(function: Callable[[Job], Result], jobs: Iterable[Job], threads: int) -> Generator[Result, None, None]:
    """The results of the jobs, in order. A run releases the interpreter, so threads fill the cores."""
    if threads <= 1:
        yield from map(function, jobs)
        return
    with ThreadPoolExecutor(threads) as pool:
        running: deque[Future[Result]] = deque()
        for job in jobs:  # only a few are queued at a time, so that an interrupt soon stops the work
            running.append(pool.submit(function, job))
            if len(running) > QUEUED * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
