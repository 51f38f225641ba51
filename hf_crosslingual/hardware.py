"""What this machine can compute quickly."""


def supports_bf16() -> bool:
    """Whether the GPU, or else the processor, has bfloat16 instructions. Emulated, bf16 is slower than float32."""
    import torch

    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
