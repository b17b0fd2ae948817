# Pages, bits, atomic words and waiting. platform.h defines and explains them.

from libc.stdint cimport uint32_t, uint64_t

cdef extern from "platform.h" nogil:
    void* reserve "hl_reserve"(size_t size)
    void unreserve "hl_unreserve"(void* start, size_t size)
    bint commit "hl_commit"(void* start, size_t size)
    bint decommit "hl_decommit"(void* start, size_t size)
    bint discard "hl_discard"(void* start, size_t size)
    void populate "hl_populate"(void* start, size_t size)
    void prefer_huge_pages "hl_prefer_huge_pages"(void* start, size_t size)

    void prefetch "hl_prefetch"(const void* address)
    void prefetch_to_write "hl_prefetch_to_write"(const void* address)
    int trailing_zeros "hl_trailing_zeros"(uint64_t word)
    int leading_zeros "hl_leading_zeros"(uint64_t word)
    int popcount "hl_popcount"(uint64_t word)
    unsigned match_eight "hl_match_eight"(uint64_t* words, uint32_t high, uint32_t other)
    uint64_t mix "hl_mix"(uint64_t left, uint64_t right)

    uint64_t atomic_load "hl_load"(uint64_t* address)
    void atomic_store "hl_store"(uint64_t* address, uint64_t word)
    double atomic_load_double "hl_load_double"(double* address)
    void atomic_store_double "hl_store_double"(double* address, double number)
    uint64_t atomic_add "hl_add"(uint64_t* address, uint64_t amount)
    bint swap_if "hl_swap_if"(uint64_t* address, uint64_t expected, uint64_t word)

    void relax "hl_relax"()
    void give_way "hl_give_way"()


cdef inline uint64_t scrambled(uint64_t word) noexcept nogil:
    """A hash of one word."""
    return mix(word, 0x5851F42D4C957F2DULL)

cdef inline uint32_t scattered(uint32_t number) noexcept nogil:
    """A quicker hash, by the golden ratio. Numbers that follow each other are spread evenly."""
    return number * 0x61C88647U

cdef inline int compare_words(const void* one, const void* other) noexcept nogil:
    """The order of two 64-bit words, for qsort."""
    cdef uint64_t first = (<uint64_t*>one)[0], second = (<uint64_t*>other)[0]
    return (first > second) - (first < second)
