/* Lanes as a vector type of GCC and Clang. vectors.h says what is defined here. */

typedef uint64_t hl_lanes __attribute__((vector_size(8 * HL_LANE_COUNT), aligned(8), may_alias));

#if HL_LANE_COUNT == 8
#define HL_DOWN_ONE 1, 2, 3, 4, 5, 6, 7, 8
#define HL_DOWN_TWO 2, 3, 4, 5, 6, 7, 8, 9
#elif HL_LANE_COUNT == 4
#define HL_DOWN_ONE 1, 2, 3, 4
#define HL_DOWN_TWO 2, 3, 4, 5
#else
#define HL_DOWN_ONE 1, 2
#define HL_DOWN_TWO 2, 3
#endif

#ifdef __clang__
#define HL_SHUFFLE(rows, order) __builtin_shufflevector((rows)[0], (rows)[1], order)
#else
#define HL_SHUFFLE(rows, order) __builtin_shuffle((rows)[0], (rows)[1], (hl_lanes){order})
#endif

#define hl_read(rows) (*(rows))
#define hl_write(rows, lanes) (*(rows) = (lanes))
#define hl_down_one(rows) HL_SHUFFLE(rows, HL_DOWN_ONE)
#define hl_down_two(rows) HL_SHUFFLE(rows, HL_DOWN_TWO)
#define hl_spread(word) ((hl_lanes){0} + (uint64_t)(word))
