"""Store weights in a fifth of the room, for the models that ship: matrices in 8 bits, and byte buffers in xz."""

import contextlib
import lzma
from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors.torch import load_file, save

PACKED_WEIGHTS = "packed.safetensors"
_MAX_BUFFER_BYTES = 1 << 26


def _as_tensor(data: bytes) -> torch.Tensor:
    return torch.frombuffer(bytearray(data), dtype=torch.uint8)


def _decompress(tensor: torch.Tensor, folder: Path) -> torch.Tensor:
    decompressor = lzma.LZMADecompressor()
    with contextlib.suppress(lzma.LZMAError):
        data = decompressor.decompress(tensor.numpy().tobytes(), _MAX_BUFFER_BYTES)
    if not decompressor.eof:
        raise ValueError(f"{folder / PACKED_WEIGHTS} is damaged. Install the package again.")
    return _as_tensor(data)


def save_packed(weights: Mapping[str, torch.Tensor], folder: Path) -> None:
    packed = {}
    for name, weight in weights.items():
        if weight.numel() and weight.dtype == torch.uint8:
            packed[f"{name}.xz"] = _as_tensor(lzma.compress(weight.numpy().tobytes()))
        elif weight.numel() and weight.ndim == 2:
            scale = weight.abs().amax(dim=1, keepdim=True).clamp_min(1e-12) / 127  # (rows, 1)
            packed |= {f"{name}.int8": (weight / scale).round().to(torch.int8), f"{name}.scale": scale}
        else:
            packed[name] = weight
    (folder / PACKED_WEIGHTS).write_bytes(save(packed, metadata={"format": "pt"}))


def load_packed(folder: Path) -> dict[str, torch.Tensor]:
    """The state dict, in float32 again."""
    packed, weights = load_file(folder / PACKED_WEIGHTS), {}
    for key, tensor in packed.items():
        name, _, kind = key.rpartition(".")
        if kind == "xz":
            weights[name] = _decompress(tensor, folder)
        elif kind == "int8":
            weights[name] = tensor * packed[f"{name}.scale"]
        elif kind != "scale":
            weights[key] = tensor
    return weights
