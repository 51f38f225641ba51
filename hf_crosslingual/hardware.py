"""What this machine can compute quickly."""


def supports_bf16() -> bool:
    """Whether the GPU, or else the processor, has bfloat16 instructions. Emulated, bf16 is slower than float32."""
    import torch

    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16"))
