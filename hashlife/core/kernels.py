from hashlife.core.circuit import available_kernels as available

__all__ = ["available"]
