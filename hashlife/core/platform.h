/* What Python cannot say. It is written for GCC, Clang and MSVC, on 64-bit x86 and Arm. */
#ifndef HASHLIFE_PLATFORM_H
#define HASHLIFE_PLATFORM_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <intrin.h>
#include <windows.h>
#else
#include <sched.h>
#include <sys/mman.h>
#endif

/* Pages. Reserved ones are only addresses. Committed ones read as zero and count against the system's limit,
   but take no memory until they are written. Committing a page twice is harmless.
   hl_discard zeroes pages by giving their memory back, and leaves them committed. It may decline. */

#ifdef _WIN32
static inline void *hl_reserve(size_t size) { return VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS); }
static inline void hl_unreserve(void *start, size_t size) { VirtualFree(start, 0, MEM_RELEASE); }
static inline int hl_commit(void *start, size_t size) {
    return VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) != NULL;
}
static inline int hl_decommit(void *start, size_t size) { return VirtualFree(start, size, MEM_DECOMMIT) != 0; }
#else
#ifndef MAP_NORESERVE
#define MAP_NORESERVE 0
#endif
#define HL_MAP_FLAGS (MAP_PRIVATE | MAP_ANON | MAP_NORESERVE)
static inline void *hl_reserve(size_t size) {
    void *start = mmap(NULL, size, PROT_NONE, HL_MAP_FLAGS, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}
static inline void hl_unreserve(void *start, size_t size) { munmap(start, size); }
static inline int hl_commit(void *start, size_t size) { return mprotect(start, size, PROT_READ | PROT_WRITE) == 0; }
static inline int hl_decommit(void *start, size_t size) { /* After mprotect, Linux would still count them. */
    return mmap(start, size, PROT_NONE, HL_MAP_FLAGS | MAP_FIXED, -1, 0) != MAP_FAILED;
}
#endif

static inline int hl_discard(void *start, size_t size) {
#if defined(__linux__)
    return madvise(start, size, MADV_DONTNEED) == 0;
#elif defined(_WIN32) /* Pages that were decommitted might not be granted again. */
    return 0;
#else /* Only Linux promises zeros after MADV_DONTNEED. */
    return mmap(start, size, PROT_READ | PROT_WRITE, HL_MAP_FLAGS | MAP_FIXED, -1, 0) != MAP_FAILED;
#endif
}

static inline void hl_populate(void *start, size_t size) {
#ifdef MADV_POPULATE_WRITE
    madvise(start, size, MADV_POPULATE_WRITE);
#endif
}

static inline void hl_prefer_huge_pages(void *start, size_t size) {
#ifdef MADV_HUGEPAGE
    madvise(start, size, MADV_HUGEPAGE);
#endif
}

/* Bits, and words that threads share. Loads acquire, stores release, and the rest do both; hl_peek orders nothing.
   None is sequentially consistent, so no protocol may store one word and then rely on a load of another. */

#ifdef __GNUC__
#define hl_prefetch(address) __builtin_prefetch(address)
#ifdef __x86_64__ /* The built-in would need a flag. A CPU that lacks the instruction passes over it. */
#define hl_prefetch_to_write(address) __asm__ __volatile__("prefetchw (%0)" ::"r"(address))
#else
#define hl_prefetch_to_write(address) __builtin_prefetch(address, 1)
#endif
#define hl_trailing_zeros(word) __builtin_ctzll(word)
#define hl_leading_zeros(word) __builtin_clzll(word)
#define hl_load(address) __atomic_load_n(address, __ATOMIC_ACQUIRE)
#define hl_peek(address) __atomic_load_n(address, __ATOMIC_RELAXED)
#define hl_store(address, word) __atomic_store_n(address, word, __ATOMIC_RELEASE)
#define hl_add(address, amount) __atomic_fetch_add(address, amount, __ATOMIC_ACQ_REL)
static inline int hl_swap_if(uint64_t *address, uint64_t expected, uint64_t word) {
    return __atomic_compare_exchange_n(address, &expected, word, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}
#else /* These are from winnt.h, which has the barriers that ARM64 needs. */
#define hl_prefetch(address) PreFetchCacheLine(PF_TEMPORAL_LEVEL_1, address)
#define hl_prefetch_to_write(address) hl_prefetch(address)
static inline int hl_trailing_zeros(uint64_t word) {
    unsigned long bit;
    _BitScanForward64(&bit, word);
    return (int)bit;
}
static inline int hl_leading_zeros(uint64_t word) {
    unsigned long bit;
    _BitScanReverse64(&bit, word);
    return 63 - (int)bit;
}
#define hl_load(address) ((uint64_t)ReadAcquire64((LONG64 *)(address)))
#define hl_peek(address) ((uint64_t)ReadNoFence64((LONG64 *)(address)))
#define hl_store(address, word) WriteRelease64((LONG64 *)(address), (LONG64)(word))
#define hl_add(address, amount) ((uint64_t)InterlockedExchangeAdd64((LONG64 *)(address), (LONG64)(amount)))
static inline int hl_swap_if(uint64_t *address, uint64_t expected, uint64_t word) {
    return (uint64_t)InterlockedCompareExchange64((LONG64 *)address, (LONG64)word, (LONG64)expected) == expected;
}
#endif

/* Waiting: a moment's rest in a spin, and letting another thread have the core.
   Most Arm cores take no time over `yield`, whereas `isb` rests about as long as x86's `pause`. */

#if defined(__GNUC__) && defined(__x86_64__)
#define hl_relax() __builtin_ia32_pause()
#elif defined(__GNUC__) && defined(__aarch64__)
#define hl_relax() __asm__ __volatile__("isb" ::: "memory")
#elif defined(_M_ARM64)
#define hl_relax() __isb(_ARM64_BARRIER_SY)
#elif defined(_WIN32)
#define hl_relax() YieldProcessor()
#else
#define hl_relax() ((void)0)
#endif

#ifdef _WIN32
#define hl_give_way() SwitchToThread()
#else
#define hl_give_way() sched_yield()
#endif

/* A bit for each of eight aligned words whose high half is `high` or `other`. Each word is read just once, so
   one that another thread changes from `other` to `high` has its bit. Nothing is acquired: load the word to use it. */

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(_M_ARM64EC) && !defined(__SANITIZE_THREAD__)
#include <emmintrin.h>
static inline unsigned hl_match_four(const uint64_t *words, uint32_t high, uint32_t other) {
#ifdef __GNUC__
    __m128 first = *(const volatile __m128 *)words, last = *(const volatile __m128 *)(words + 2);
#else /* MSVC's vectors are unions, which it may copy piecemeal if they are volatile. */
    __m128 first = _mm_load_ps((const float *)words), last = _mm_load_ps((const float *)(words + 2));
#endif
    __m128i highs = _mm_castps_si128(_mm_shuffle_ps(first, last, 0xDD));
    __m128i is_high = _mm_cmpeq_epi32(highs, _mm_set1_epi32((int)high));
    __m128i is_other = _mm_cmpeq_epi32(highs, _mm_set1_epi32((int)other));
    return (unsigned)_mm_movemask_ps(_mm_castsi128_ps(_mm_or_si128(is_high, is_other)));
}
static inline unsigned hl_match_eight(uint64_t *words, uint32_t high, uint32_t other) {
    return hl_match_four(words, high, other) | hl_match_four(words + 4, high, other) << 4;
}
#else
static inline unsigned hl_match_eight(uint64_t *words, uint32_t high, uint32_t other) {
    unsigned matches = 0;
    for (int index = 0; index < 8; index++) {
        uint32_t half = (uint32_t)(hl_peek(words + index) >> 32);
        matches |= (unsigned)((half == high) | (half == other)) << index;
    }
    return matches;
}
#endif

static inline int hl_popcount(uint64_t word) {
#if defined(__POPCNT__) || (defined(__GNUC__) && defined(__aarch64__))
    return __builtin_popcountll(word);
#elif defined(_M_ARM64)
    return (int)_CountOneBits64(word);
#else /* Without the instruction, the built-in is a slower library call. */
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return (int)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
#endif
}

/* A cached density, which is published like any other shared word. */

static inline double hl_load_double(double *address) {
    uint64_t word = hl_load((uint64_t *)address);
    double number;
    memcpy(&number, &word, sizeof word);
    return number;
}
static inline void hl_store_double(double *address, double number) {
    uint64_t word;
    memcpy(&word, &number, sizeof word);
    hl_store((uint64_t *)address, word);
}

/* The two halves of a 128-bit product, combined: the mixing step of every hash here. */
static inline uint64_t hl_mix(uint64_t left, uint64_t right) {
#ifdef __SIZEOF_INT128__
    __uint128_t product = (__uint128_t)left * right;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    return left * right ^ __umulh(left, right);
#endif
}

#endif
