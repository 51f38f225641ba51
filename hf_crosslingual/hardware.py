"""What this machine computes quickly. This is the one place that calls private functions of torch."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any

import torch

BATCHES_PER_CORE = 16  # whose results are held at once


def _cpu_has(*instructions: str) -> bool:
    """Whether it has any of these sets."""
    if hasattr(torch.cpu, "get_capabilities"):
        return any(torch.cpu.get_capabilities().get(name) for name in instructions)
    return any(getattr(torch._C._cpu, f"_is_{name}_supported", bool)() for name in instructions)  # torch 2.9


def supports_bf16(device: torch.device | None = None) -> bool:
    """Whether the GPU, or else the processor, has bfloat16 instructions. Emulated, bf16 is slower than float32."""
    if torch.cuda.is_available() and (device is None or device.type == "cuda"):
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return _cpu_has("avx512_bf16", "amx_bf16")


def fixed_linear(weight: torch.Tensor, bias: torch.Tensor | None = None) -> Callable[[torch.Tensor], torch.Tensor]:
    """`F.linear` for weights that no longer change. In float32 on a CPU, packing them once is a third faster."""
    if not (weight.is_cpu and weight.dtype == torch.float32 and torch.backends.mkldnn.is_available()):
        return lambda inputs: torch.nn.functional.linear(inputs, weight, bias)
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, 256)  # for batches of about this many rows
    return lambda inputs: torch.ops.mkldnn._linear_pointwise(inputs, packed, bias, "none", [], "")


def supports_int8() -> bool:
    """Whether the layers of `hf_crosslingual.int8` are known to run well here: on x86 processors since 2013."""
    return _cpu_has("avx2")


def has_vnni() -> bool:
    """Whether the processor sums products of bytes in 32 bits."""
    return _cpu_has("avx512_vnni", "avx_vnni")


def map_on_cores(function: Callable[[Any], Any], batches: Iterable[Any]) -> Iterator[Any]:
    """`map` without gradients, in which each of torch's threads takes whole batches, and so never waits for another."""
    cores, batches, function = torch.get_num_threads(), iter(batches), torch.no_grad()(function)
    while some := list(islice(batches, BATCHES_PER_CORE * cores)):
        if min(cores, len(some)) == 1:
            yield from map(function, some)
            continue
        try:
            with ThreadPoolExecutor(cores, initializer=torch.set_num_threads, initargs=(1,)) as pool:
                results = list(pool.map(function, some))
        finally:
            torch.set_num_threads(cores)
        yield from results
