"""Layers for training in bf16 on a CPU. Anywhere else they are torch's own.

For each new shape of a bf16 product the processor's library compiles a kernel, which takes longer than a small product
does, and every batch has new shapes. So sizes are rounded up to a few, and small batched products stay in float32.
"""

from typing import Any

import torch
from torch import nn
from torch.nn import functional as F

ROW_MULTIPLE = 256


def trains_in_cpu_bf16(tensor: torch.Tensor) -> bool:
    autocasts = torch.is_autocast_enabled("cpu") and torch.get_autocast_dtype("cpu") == torch.bfloat16
    return tensor.is_cpu and autocasts and torch.is_grad_enabled()


def linear(layer: nn.Linear, inputs: torch.Tensor) -> torch.Tensor:
    if not trains_in_cpu_bf16(inputs):
        return layer(inputs)
    rows = inputs.flatten(0, -2)
    return layer(F.pad(rows, (0, 0, 0, -len(rows) % ROW_MULTIPLE)))[: len(rows)].unflatten(0, inputs.shape[:-1])


def bmm(left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    if not trains_in_cpu_bf16(left):
        return torch.bmm(left, right)
    with torch.autocast("cpu", enabled=False):
        return torch.bmm(left.float(), right.float())


def dot_products(left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    """Of each row of `left` with each row of `right`: (batch, left rows, right rows)."""
    return _DotProducts.apply(left.float(), right.float()) if trains_in_cpu_bf16(left) else left @ right.mT


class _DotProducts(torch.autograd.Function):
    """Torch's own gives `right` a transposed gradient, which is slow to convert and to add to another."""

    @staticmethod
    def forward(ctx: Any, left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
        ctx.save_for_backward(left, right)
        with torch.autocast("cpu", enabled=False):
            return left @ right.mT

    @staticmethod
    def backward(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        left, right = ctx.saved_tensors
        return gradient @ right, gradient.mT @ left
