/* Lanes as a vector type of GCC and Clang. vectors.h says what is defined here. */

typedef uint64_t hl_lanes __attribute__((vector_size(8 * HL_LANE_COUNT), aligned(8), may_alias));

#define hl_read(rows) (*(rows))
#define hl_write(rows, lanes) (*(rows) = (lanes))
#define hl_spread(word) ((hl_lanes){0} + (uint64_t)(word))
