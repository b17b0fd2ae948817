/* Lanes: as many consecutive 64-bit rows as one register holds, with C's bitwise operators.

   The compiler's flags choose the instruction set. GCC and Clang give a vector the operators themselves, in
   vector_extension.h. MSVC does not, so there the kernel is compiled as C++, with vector_class.h. Each defines:

   hl_lanes                    the type
   hl_read, hl_write           the lanes at an address that need not be aligned
   hl_spread                   one word in every lane */
#ifndef HASHLIFE_VECTORS_H
#define HASHLIFE_VECTORS_H

#include <stdint.h>

#if defined(__AVX512F__)
#include <immintrin.h>
#define HL_INSTRUCTIONS "AVX-512"
#define HL_LANE_COUNT 8
#elif defined(__AVX2__)
#include <immintrin.h>
#define HL_INSTRUCTIONS "AVX2"
#define HL_LANE_COUNT 4
#elif defined(__x86_64__) || defined(_M_X64)
#include <emmintrin.h>
#define HL_INSTRUCTIONS "SSE2"
#define HL_LANE_COUNT 2
#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
#define HL_INSTRUCTIONS "NEON"
#define HL_LANE_COUNT 2
#define HL_NEON
#else
#define HL_INSTRUCTIONS "the compiler's choice"
#define HL_LANE_COUNT 2
#endif

#ifdef __cplusplus
#include "vector_class.h"
#else
#include "vector_extension.h"
#endif

/* The rows that start one and two below those at an address. Loading them leaves the vector units to the logic.
   But with eight lanes each such load would span two cache lines, so there they are shuffled together. */
#if HL_LANE_COUNT < 8
#define hl_down_one(rows) hl_read((const hl_lanes *)((const uint64_t *)(rows) + 1))
#define hl_down_two(rows) hl_read((const hl_lanes *)((const uint64_t *)(rows) + 2))
#else
#define HL_DOWN(rows, count) \
    ((hl_lanes)_mm512_alignr_epi64((__m512i)hl_read((rows) + 1), (__m512i)hl_read(rows), count))
#define hl_down_one(rows) HL_DOWN(rows, 1)
#define hl_down_two(rows) HL_DOWN(rows, 2)
#endif

/* A bit for each lane that is not zero. */
static inline uint64_t hl_nonzero_lanes(hl_lanes rows) {
#if HL_LANE_COUNT == 8
    return _mm512_test_epi64_mask((__m512i)rows, (__m512i)rows);
#elif HL_LANE_COUNT == 4
    return _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64((__m256i)rows, _mm256_setzero_si256()))) ^ 15;
#else
    return (uint64_t)(rows[0] != 0) | (uint64_t)(rows[1] != 0) << 1;
#endif
}

/* Functions of three bits. AVX-512 does any in one instruction, given its truth table, and NEON does a choice. */

#if defined(__AVX512F__)
#define HL_HAS_THREE_WAY_LOGIC 1
#define HL_TERNARY(a, b, c, table) \
    ((hl_lanes)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))
#define hl_odd(a, b, c) HL_TERNARY(a, b, c, 0x96)
#define hl_majority(a, b, c) HL_TERNARY(a, b, c, 0xE8)
#define hl_choose(selector, if_set, if_clear) HL_TERNARY(selector, if_set, if_clear, 0xCA)
#define hl_differ_or_all(a, b, c) HL_TERNARY(a, b, c, 0xBC)
#define hl_middle_differs(a, b, c) HL_TERNARY(a, b, c, 0x24)
#elif defined(HL_NEON)
#define HL_HAS_THREE_WAY_LOGIC 1
#define hl_odd(a, b, c) ((a) ^ (b) ^ (c))
#define hl_majority(a, b, c) hl_choose((a) ^ (b), c, a)
#define hl_choose(selector, if_set, if_clear) \
    ((hl_lanes)vbslq_u64((uint64x2_t)(selector), (uint64x2_t)(if_set), (uint64x2_t)(if_clear)))
#else
#define HL_HAS_THREE_WAY_LOGIC 0
#define hl_odd(a, b, c) ((a) ^ (b) ^ (c))
#define hl_majority(a, b, c) (((a) & (b)) | (((a) ^ (b)) & (c)))
#define hl_choose(selector, if_set, if_clear) ((((if_set) ^ (if_clear)) & (selector)) ^ (if_clear))
#endif

#ifndef __AVX512F__
#define hl_differ_or_all(a, b, c) (((a) ^ (b)) | ((a) & (c)))
#define hl_middle_differs(a, b, c) (((a) ^ (b)) & ((b) ^ (c)))
#endif

#endif
