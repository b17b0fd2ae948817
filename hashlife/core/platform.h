/* What Python cannot say. Each section has a branch for GCC and Clang, and a portable one. */
#ifndef HASHLIFE_PLATFORM_H
#define HASHLIFE_PLATFORM_H

#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <intrin.h>
#include <windows.h>
#else
#include <sched.h>
#include <sys/mman.h>
#endif

/* Pages. Reserved memory reads as zero and costs nothing until it is written. */

#ifdef _WIN32
static inline void *hl_reserve(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}
static inline void hl_unreserve(void *start, size_t size) { VirtualFree(start, 0, MEM_RELEASE); }
static inline int hl_discard(void *start, size_t size) {
    return VirtualFree(start, size, MEM_DECOMMIT) && VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE);
}
#else
#ifndef MAP_NORESERVE
#define MAP_NORESERVE 0
#endif
#define HL_MAP_FLAGS (MAP_PRIVATE | MAP_ANON | MAP_NORESERVE)
static inline void *hl_reserve(size_t size) {
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, HL_MAP_FLAGS, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}
static inline void hl_unreserve(void *start, size_t size) { munmap(start, size); }
static inline int hl_discard(void *start, size_t size) {
#ifdef __linux__
    return madvise(start, size, MADV_DONTNEED) == 0;
#else /* Only Linux promises zeros after MADV_DONTNEED. */
    return mmap(start, size, PROT_READ | PROT_WRITE, HL_MAP_FLAGS | MAP_FIXED, -1, 0) != MAP_FAILED;
#endif
}
#endif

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

/* Bits, and words that threads share. Loads acquire, stores release, and the rest do both. */

#ifdef __GNUC__
#define hl_prefetch(address) __builtin_prefetch(address)
#define hl_trailing_zeros(word) __builtin_ctzll(word)
#define hl_leading_zeros(word) __builtin_clzll(word)
#define hl_load(address) __atomic_load_n(address, __ATOMIC_ACQUIRE)
#define hl_store(address, word) __atomic_store_n(address, word, __ATOMIC_RELEASE)
#define hl_add(address, amount) __atomic_fetch_add(address, amount, __ATOMIC_ACQ_REL)
static inline int hl_swap_if(uint64_t *address, uint64_t expected, uint64_t word) {
    return __atomic_compare_exchange_n(address, &expected, word, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}
#else
#define hl_prefetch(address) PreFetchCacheLine(PF_TEMPORAL_LEVEL_1, address)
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
#define hl_store(address, word) WriteRelease64((LONG64 *)(address), (LONG64)(word))
#define hl_add(address, amount) ((uint64_t)InterlockedExchangeAdd64((LONG64 *)(address), (LONG64)(amount)))
static inline int hl_swap_if(uint64_t *address, uint64_t expected, uint64_t word) {
    return (uint64_t)InterlockedCompareExchange64((LONG64 *)address, word, expected) == expected;
}
#endif

/* Waiting: a moment's rest in a spin, and letting another thread have the core. */
#if defined(_WIN32)
#define hl_relax() YieldProcessor()
#define hl_give_way() SwitchToThread()
#elif defined(__x86_64__)
#define hl_relax() __builtin_ia32_pause()
#define hl_give_way() sched_yield()
#else
#define hl_relax() ((void)0)
#define hl_give_way() sched_yield()
#endif

/* A bit for each of eight aligned words whose high half is `high`. It is a hint: load the word to be sure. */
#if defined(__SSE2__) && !defined(__SANITIZE_THREAD__)
#include <emmintrin.h>
static inline unsigned hl_match_eight(uint64_t *words, uint32_t high) {
    const __m128 *pairs = (const __m128 *)words;
    __m128i wanted = _mm_set1_epi32((int)high);
    __m128i first = _mm_cmpeq_epi32(_mm_castps_si128(_mm_shuffle_ps(pairs[0], pairs[1], 0xDD)), wanted);
    __m128i last = _mm_cmpeq_epi32(_mm_castps_si128(_mm_shuffle_ps(pairs[2], pairs[3], 0xDD)), wanted);
    return _mm_movemask_ps(_mm_castsi128_ps(first)) | _mm_movemask_ps(_mm_castsi128_ps(last)) << 4;
}
#else
static inline unsigned hl_match_eight(uint64_t *words, uint32_t high) {
    unsigned matches = 0;
    for (int index = 0; index < 8; index++) matches |= (hl_load(words + index) >> 32 == high) << index;
    return matches;
}
#endif

static inline int hl_popcount(uint64_t word) {
#if defined(__POPCNT__) || (defined(__GNUC__) && defined(__aarch64__))
    return __builtin_popcountll(word);
#else /* Without the instruction, the built-in is a slower library call. */
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return (int)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
#endif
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
