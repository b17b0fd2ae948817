"""Bytes that grow at the end: text being written, or an array of structs."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import free, realloc

from hashlife._support.errors import out_of_memory


class Buffer:
    """`size` bytes from `start`. At first there are none, and no memory is held."""

    def __dealloc__(self) -> None:
        free(self.start)

    def reserve(self, capacity: cython.size_t) -> cython.int:
        """Hold just so many bytes of memory, leaving `size` as it is. Earlier addresses lapse."""
        start: cython.p_void = realloc(self.start, capacity)
        if not start:
            raise out_of_memory()
        self.start, self._capacity = cython.cast(cython.p_char, start), capacity
        return 0

    def extend(self, size: cython.size_t) -> cython.p_void:
        """The address of `size` more bytes, which are not cleared. Earlier addresses lapse."""
        if self.size + size > self._capacity:
            self.reserve(2 * (self.size + size) + 256)
        self.size += size
        return self.start + self.size - size

    def put(self, character: cython.char) -> cython.int:
        cython.cast(cython.p_char, self.extend(1))[0] = character
        return 0

    def put_number(self, number: uint64_t) -> cython.int:
        remaining: cython.int = digit_count(number)
        digits: cython.p_char = cython.cast(cython.p_char, self.extend(remaining))
        while remaining:
            remaining -= 1
            digits[remaining] = ord("0") + number % 10
            number //= 10
        return 0

    def contents(self) -> bytes:
        return self.start[: self.size] if self.size else b""


def digit_count(number: uint64_t) -> cython.int:
    count: cython.int = 1
    while number >= 10:
        number //= 10
        count += 1
    return count
