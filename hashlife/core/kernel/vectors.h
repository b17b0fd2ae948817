/* The vector instructions that the kernel is built on, and which of them this CPU has. */
#ifndef HASHLIFE_VECTORS_H
#define HASHLIFE_VECTORS_H

#include <stdint.h>

/* The CPU check. */

#if defined(__GNUC__) && defined(__x86_64__)
#define hl_has_avx2() __builtin_cpu_supports("avx2")
#define hl_has_avx512() __builtin_cpu_supports("avx512f")
#else
#define hl_has_avx2() 0
#define hl_has_avx512() 0
#endif

/* Lanes: as many consecutive 64-bit rows as one register holds, with C's bitwise operators.
   hl_down_one and hl_down_two give the rows that start one and two further down. */

#if defined(__AVX512F__)
#include <immintrin.h>
#define HL_LANE_COUNT 8
#define HL_DOWN_ONE 1, 2, 3, 4, 5, 6, 7, 8
#define HL_DOWN_TWO 2, 3, 4, 5, 6, 7, 8, 9
#elif defined(__AVX2__)
#include <immintrin.h>
#define HL_LANE_COUNT 4
#define HL_DOWN_ONE 1, 2, 3, 4
#define HL_DOWN_TWO 2, 3, 4, 5
#elif defined(__GNUC__)
#define HL_LANE_COUNT 2
#define HL_DOWN_ONE 1, 2
#define HL_DOWN_TWO 2, 3
#else
#define HL_LANE_COUNT 1
#endif

#if HL_LANE_COUNT > 1
typedef uint64_t hl_lanes __attribute__((vector_size(8 * HL_LANE_COUNT), aligned(8), may_alias));
#ifdef __clang__
#define HL_SHUFFLE(rows, order) __builtin_shufflevector((rows)[0], (rows)[1], order)
#else
#define HL_SHUFFLE(rows, order) __builtin_shuffle((rows)[0], (rows)[1], (hl_lanes){order})
#endif
#define hl_down_one(rows) HL_SHUFFLE(rows, HL_DOWN_ONE)
#define hl_down_two(rows) HL_SHUFFLE(rows, HL_DOWN_TWO)
#define hl_spread(word) ((hl_lanes){0} + (uint64_t)(word))
#else
typedef uint64_t hl_lanes;
#define hl_down_one(rows) ((rows)[1])
#define hl_down_two(rows) ((rows)[2])
#define hl_spread(word) ((uint64_t)(word))
#endif

/* A bit for each lane that is not zero. */
static inline uint64_t hl_nonzero_lanes(hl_lanes rows) {
#if HL_LANE_COUNT == 8
    return _mm512_test_epi64_mask((__m512i)rows, (__m512i)rows);
#elif HL_LANE_COUNT == 4
    return _mm256_movemask_pd((__m256d)(rows == 0)) ^ 15;
#elif HL_LANE_COUNT == 2
    return (rows[0] != 0) | (rows[1] != 0) << 1;
#else
    return rows != 0;
#endif
}

/* Functions of three bits, which AVX-512 does in one instruction given their truth table. */

#if defined(__AVX512F__)
#define HL_TERNARY(a, b, c, table) \
    ((hl_lanes)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))
#define hl_odd(a, b, c) HL_TERNARY(a, b, c, 0x96)
#define hl_majority(a, b, c) HL_TERNARY(a, b, c, 0xE8)
#define hl_choose(selector, if_set, if_clear) HL_TERNARY(selector, if_set, if_clear, 0xCA)
#else
#define hl_odd(a, b, c) ((a) ^ (b) ^ (c))
#define hl_majority(a, b, c) (((a) & (b)) | (((a) ^ (b)) & (c)))
#define hl_choose(selector, if_set, if_clear) ((((if_set) ^ (if_clear)) & (selector)) ^ (if_clear))
#endif

#endif
