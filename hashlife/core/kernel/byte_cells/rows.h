/* Tests on rows of 16 bytes. Each gives a bit for each byte, the first byte lowest. */
#ifndef HASHLIFE_BYTE_ROWS_H
#define HASHLIFE_BYTE_ROWS_H

#include <stdint.h>

#if defined(__x86_64__) || defined(_M_X64)
#include <emmintrin.h>

#define HL_BYTES(row) _mm_loadu_si128((const __m128i *)(row))

static inline uint16_t hl_bytes_differ(const uint8_t *row, const uint8_t *other) {
    return (uint16_t)~_mm_movemask_epi8(_mm_cmpeq_epi8(HL_BYTES(row), HL_BYTES(other)));
}

static inline uint16_t hl_bytes_above(const uint8_t *row, uint8_t limit) {
    __m128i excess = _mm_subs_epu8(HL_BYTES(row), _mm_set1_epi8((char)limit));
    return (uint16_t)~_mm_movemask_epi8(_mm_cmpeq_epi8(excess, _mm_setzero_si128()));
}

#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>

static inline uint16_t hl_bits_of_bytes(uint8x16_t truths) {
    uint8x8_t weights = vcreate_u8(0x8040201008040201ULL);
    return vaddv_u8(vand_u8(vget_low_u8(truths), weights)) | vaddv_u8(vand_u8(vget_high_u8(truths), weights)) << 8;
}

static inline uint16_t hl_bytes_differ(const uint8_t *row, const uint8_t *other) {
    return (uint16_t)~hl_bits_of_bytes(vceqq_u8(vld1q_u8(row), vld1q_u8(other)));
}

static inline uint16_t hl_bytes_above(const uint8_t *row, uint8_t limit) {
    return hl_bits_of_bytes(vcgtq_u8(vld1q_u8(row), vdupq_n_u8(limit)));
}

#else

static inline uint16_t hl_bytes_differ(const uint8_t *row, const uint8_t *other) {
    uint16_t bits = 0;
    for (int index = 0; index < 16; index++) bits |= (row[index] != other[index]) << index;
    return bits;
}

static inline uint16_t hl_bytes_above(const uint8_t *row, uint8_t limit) {
    uint16_t bits = 0;
    for (int index = 0; index < 16; index++) bits |= (row[index] > limit) << index;
    return bits;
}

#endif
#endif
