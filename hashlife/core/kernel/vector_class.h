/* Lanes as a C++ class over the makers' intrinsics, for MSVC. vectors.h says what is defined here.

   Nothing in it is particular to that compiler, so the tests build it with GCC. */

#ifdef _MSC_VER
#define HL_INLINE static __forceinline
#else
#define HL_INLINE static inline
#endif

#if HL_LANE_COUNT == 8
typedef __m512i hl_register;
#define HL_READ(rows) _mm512_loadu_si512(rows)
#define HL_WRITE(rows, bits) _mm512_storeu_si512(rows, bits)
#define HL_SPREAD _mm512_set1_epi64
#define HL_AND _mm512_and_si512
#define HL_OR _mm512_or_si512
#define HL_XOR _mm512_xor_si512
#define HL_LEFT _mm512_slli_epi64
#define HL_RIGHT _mm512_srli_epi64
#elif HL_LANE_COUNT == 4
typedef __m256i hl_register;
#define HL_READ(rows) _mm256_loadu_si256((const __m256i *)(rows))
#define HL_WRITE(rows, bits) _mm256_storeu_si256((__m256i *)(rows), bits)
#define HL_SPREAD _mm256_set1_epi64x
#define HL_AND _mm256_and_si256
#define HL_OR _mm256_or_si256
#define HL_XOR _mm256_xor_si256
#define HL_LEFT _mm256_slli_epi64
#define HL_RIGHT _mm256_srli_epi64
#elif defined(HL_NEON)
typedef uint64x2_t hl_register;
#define HL_READ(rows) vld1q_u64((const uint64_t *)(rows))
#define HL_WRITE(rows, bits) vst1q_u64((uint64_t *)(rows), bits)
#define HL_SPREAD vdupq_n_u64
#define HL_AND vandq_u64
#define HL_OR vorrq_u64
#define HL_XOR veorq_u64
#define HL_LEFT(bits, count) vshlq_u64(bits, vdupq_n_s64(count))
#define HL_RIGHT(bits, count) vshlq_u64(bits, vdupq_n_s64(-(count)))
#else
typedef __m128i hl_register;
#define HL_READ(rows) _mm_loadu_si128((const __m128i *)(rows))
#define HL_WRITE(rows, bits) _mm_storeu_si128((__m128i *)(rows), bits)
#define HL_SPREAD _mm_set1_epi64x
#define HL_AND _mm_and_si128
#define HL_OR _mm_or_si128
#define HL_XOR _mm_xor_si128
#define HL_LEFT _mm_slli_epi64
#define HL_RIGHT _mm_srli_epi64
#endif

struct hl_lanes {
    hl_register bits;

    hl_lanes() = default;
    hl_lanes(hl_register given) : bits(given) {}
    explicit operator hl_register() const { return bits; }

    uint64_t operator[](int lane) const {
        uint64_t rows[HL_LANE_COUNT];
        HL_WRITE(rows, bits);
        return rows[lane];
    }
};

HL_INLINE hl_lanes hl_read(const hl_lanes *rows) { return HL_READ(rows); }
HL_INLINE void hl_write(hl_lanes *rows, hl_lanes lanes) { HL_WRITE(rows, lanes.bits); }
HL_INLINE hl_lanes hl_spread(uint64_t word) { return HL_SPREAD(word); }

HL_INLINE hl_lanes operator&(hl_lanes a, hl_lanes b) { return HL_AND(a.bits, b.bits); }
HL_INLINE hl_lanes operator|(hl_lanes a, hl_lanes b) { return HL_OR(a.bits, b.bits); }
HL_INLINE hl_lanes operator^(hl_lanes a, hl_lanes b) { return HL_XOR(a.bits, b.bits); }
HL_INLINE hl_lanes operator~(hl_lanes a) { return a ^ hl_spread(UINT64_MAX); }
HL_INLINE hl_lanes operator<<(hl_lanes a, int count) { return HL_LEFT(a.bits, count); }
HL_INLINE hl_lanes operator>>(hl_lanes a, int count) { return HL_RIGHT(a.bits, count); }
