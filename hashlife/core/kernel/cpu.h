/* Which builds of the kernel this CPU runs. The system must also save their registers when it switches threads. */
#ifndef HASHLIFE_CPU_H
#define HASHLIFE_CPU_H

#if defined(_WIN64) && (defined(_M_X64) || defined(__x86_64__))
#include <intrin.h>
#include <immintrin.h>

/* Whether CPUID's leaf 7 has all these features in EBX, and XCR0 all these bits of saved state. */
#ifdef __GNUC__
__attribute__((target("xsave")))
#endif
static inline int hl_has_features(unsigned features, unsigned state) {
    int words[4]; /* EAX, EBX, ECX, EDX */
    __cpuid(words, 0);
    if (words[0] < 7) return 0;
    __cpuid(words, 1);
    if (!(words[2] >> 27 & 1)) return 0; /* without OSXSAVE, reading XCR0 is a fault */
    __cpuidex(words, 7, 0);
    return ((unsigned)words[1] & features) == features && (_xgetbv(0) & state) == state;
}

/* MSVC's /arch:AVX2 also uses BMI1 and BMI2 (bits 3 and 8), and /arch:AVX512 the DQ, CD, BW and VL parts. */
static inline int hl_has_avx2(void) { return hl_has_features(1u << 3 | 1u << 5 | 1u << 8, 0x06); }
static inline int hl_has_avx512(void) {
    return hl_has_avx2() && hl_has_features(1u << 16 | 1u << 17 | 1u << 28 | 1u << 30 | 1u << 31, 0xE6);
}
#elif defined(__x86_64__)
#define hl_has_avx2() __builtin_cpu_supports("avx2")
#define hl_has_avx512() __builtin_cpu_supports("avx512f")
#else
#define hl_has_avx2() 0
#define hl_has_avx512() 0
#endif

#endif
