"""What this machine computes quickly. This is the one place that calls private functions of torch."""

from collections.abc import Callable

import torch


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
    """Whether `Int8Linear` runs here: on x86 processors since 2013."""
    return torch.backends.mkldnn.is_available() and _cpu_has("avx2")


class Int8Linear(torch.nn.Module):
    """A linear layer in 8-bit integers, for inference on a CPU.

    Each row of the input has a scale of its own, so an answer does not depend on the rest of its batch.
    """

    _ROWS_MULTIPLE = 32  # oneDNN compiles a kernel for each new shape

    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        weight, self._bias = linear.weight.detach(), linear.bias.detach().clone()
        has_vnni = _cpu_has("avx512_vnni", "avx_vnni")
        # Without VNNI, pairs of products are summed in 16 bits, where full-range weights would overflow.
        self._scales = weight.abs().amax(1).clamp_min(1e-12) / (127 if has_vnni else 63)
        self._zero_points = torch.zeros(len(weight), dtype=torch.int64)
        integers = (weight / self._scales[:, None]).round().to(torch.int8)
        self._packed = torch.ops.onednn.qlinear_prepack(integers, [256, weight.shape[1]])

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rows = inputs.flatten(0, -2)
        lowest, highest = rows.amin(1, keepdim=True), rows.amax(1, keepdim=True)
        steps = torch.maximum(highest, -lowest).clamp_min(1e-12) / 127
        integers = torch.empty(len(rows) + -len(rows) % self._ROWS_MULTIPLE, rows.shape[1], dtype=torch.uint8)
        integers[: len(rows)] = torch.addcdiv(torch.tensor(128.5), rows, steps)  # the cast rounds down
        weights = (self._packed, self._scales, self._zero_points)
        products = torch.ops.onednn.qlinear_pointwise(
            integers, 1.0, 128, *weights, None, 1.0, 0, torch.float32, "none", [], ""
        )[: len(rows)]
        return torch.addcmul(self._bias, products, steps, out=products).view(*inputs.shape[:-1], -1)

    def _save_to_state_dict(self, *args: object, **kwargs: object) -> None:
        raise ValueError("A model in int8 cannot be saved. Load it with the precision float32.")


def to_int8(module: torch.nn.Module) -> None:
    """Replace every linear layer below `module`."""
    for parent in list(module.modules()):
        for name, child in parent.named_children():
            if isinstance(child, torch.nn.Linear):
                setattr(parent, name, Int8Linear(child))
