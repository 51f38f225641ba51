"""What this machine computes quickly. This is the one place that calls private functions of torch."""

from collections.abc import Callable

import torch


def supports_bf16(device: torch.device | None = None) -> bool:
    """Whether the GPU, or else the processor, has bfloat16 instructions. Emulated, bf16 is slower than float32."""
    if torch.cuda.is_available() and (device is None or device.type == "cuda"):
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16"))


def fixed_linear(weight: torch.Tensor, bias: torch.Tensor | None = None) -> Callable[[torch.Tensor], torch.Tensor]:
    """`F.linear` for weights that no longer change. In float32 on a CPU, packing them once is a third faster."""
    if not (weight.is_cpu and weight.dtype == torch.float32 and torch.backends.mkldnn.is_available()):
        return lambda inputs: torch.nn.functional.linear(inputs, weight, bias)
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, 256)  # for batches of about this many rows
    return lambda inputs: torch.ops.mkldnn._linear_pointwise(inputs, packed, bias, "none", [], "")
