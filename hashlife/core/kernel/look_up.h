/* One generation of any two-state rule, by looking up 32 cells at a time with AVX2's byte shuffle.

   It costs the same for every rule, and so beats a network of many gates. The table has a bit for each
   neighbourhood. Byte 32 east + 16 centre + 8 west + above holds them by the cells below, where the three
   cells above or below make a number whose lowest bit is the west one. */
#ifndef HASHLIFE_LOOK_UP_H
#define HASHLIFE_LOOK_UP_H

#include <stdint.h>

#ifdef __AVX2__
#include <immintrin.h>

#define HL_HAS_LOOK_UP 1

/* Each byte of the rows moves so that what was its bit `from` is its bit `to`, with its neighbours. */
#define HL_MOVED(rows, from, to) \
    ((from) < (to) ? _mm256_slli_epi64(rows, ((to) - (from)) & 63) : _mm256_srli_epi64(rows, ((from) - (to)) & 63))

/* Shift into `next` the outcome for bit `bit` of each byte. A blend goes by the top bit of each byte. */
#define HL_LOOK_UP_BIT(bit)                                                                                   \
    {                                                                                                         \
        __m256i index = _mm256_or_si256(_mm256_and_si256(HL_MOVED(above, bit, 1), sevens),                    \
                                        _mm256_and_si256(HL_MOVED(cells, bit, 4), eights));                   \
        __m256i centre = HL_MOVED(cells, bit, 7), east = HL_MOVED(cells, bit, 6);                             \
        __m256i outcomes = _mm256_blendv_epi8(                                                                \
            _mm256_blendv_epi8(_mm256_shuffle_epi8(first, index), _mm256_shuffle_epi8(second, index), centre), \
            _mm256_blendv_epi8(_mm256_shuffle_epi8(third, index), _mm256_shuffle_epi8(fourth, index), centre), \
            east);                                                                                            \
        __m256i wanted = _mm256_shuffle_epi8(powers, _mm256_and_si256(HL_MOVED(below, bit, 1), sevens));      \
        __m256i is_alive = _mm256_cmpeq_epi8(_mm256_and_si256(outcomes, wanted), wanted);                     \
        next = _mm256_sub_epi8(_mm256_add_epi8(next, next), is_alive);                                        \
    }

static inline __m256i hl_table_quarter(const uint8_t *table, int quarter) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table + quarter));
}

/* Step rows in place, as generation.pxd describes. */
static inline void hl_look_up(const uint8_t *table, uint64_t *rows, int row_count) {
    const __m256i first = hl_table_quarter(table, 0), second = hl_table_quarter(table, 1);
    const __m256i third = hl_table_quarter(table, 2), fourth = hl_table_quarter(table, 3);
    const __m256i sevens = _mm256_set1_epi8(7), eights = _mm256_set1_epi8(8);
    const __m256i powers = _mm256_set1_epi64x((long long)0x8040201008040201);
    for (int row = 0; row < row_count; row += 4) {
        __m256i above = _mm256_loadu_si256((const __m256i *)(rows + row));
        __m256i cells = _mm256_loadu_si256((const __m256i *)(rows + row + 1));
        __m256i below = _mm256_loadu_si256((const __m256i *)(rows + row + 2));
        __m256i next = _mm256_setzero_si256();
        HL_LOOK_UP_BIT(7) HL_LOOK_UP_BIT(6) HL_LOOK_UP_BIT(5) HL_LOOK_UP_BIT(4)
        HL_LOOK_UP_BIT(3) HL_LOOK_UP_BIT(2) HL_LOOK_UP_BIT(1) HL_LOOK_UP_BIT(0)
        _mm256_storeu_si256((__m256i *)(rows + row), next);
    }
}

#else
#define HL_HAS_LOOK_UP 0
#define hl_look_up(table, rows, row_count) ((void)0)
#endif

#endif
