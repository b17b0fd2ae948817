# What the counting kernel is given: a rule in the form that it runs, and one box of cells to work out.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from hashlife.core.box cimport Box

cdef enum:
    CHUNK = 32  # cells; loops run over whole chunks, so that they need no scalar ending
    BAND = 4096  # cells that are counted together, which keeps their sums in the first cache
    MAX_DIRECTIONS = 6
    LEAD = 5  # rows and columns, which is as far as all the directions together go

cdef struct Tap:
    int32_t x, y, weight

cdef struct Limits:
    # A count is within limits if count - first <= span, in unsigned arithmetic.
    uint32_t first_birth, birth_span, first_survival, survival_span

cdef struct CountingWiring:
    # A rule, as circuit.py prepares it.
    int reach, states
    int count_size  # in bytes, the fewest that tell all the counts apart
    uint8_t state_weights[256]
    bint weighs_states  # unless only state 1 counts, and as 1
    bint is_square  # whether every cell within reach has a weight of 1. If not, there are taps
    int direction_count
    Tap directions[MAX_DIRECTIONS]
    Tap* taps[2]  # in order of weight. The second set is for odd triangles, if there are any
    int tap_counts[2]
    Limits* limits[2]  # for each phase
    int limit_counts[2]

cdef struct CountingJob:
    CountingWiring* wiring
    int phase
    int parity  # 1 if the box's first cell is an odd triangle
    int64_t width, height  # of the box
    int64_t stride  # of `patch` and `next`, in whole chunks
    uint8_t* patch  # the box with its reach all round, after one blank row
    Box filled  # the part of the patch that is not blank, which is its first cell if all is
    uint8_t* next  # for the box's next generation
    uint8_t* scratch

ctypedef void (*CountingKernel)(CountingJob* job) noexcept nogil


cdef inline int64_t whole_chunks(int64_t cells) noexcept nogil:
    return (cells + CHUNK - 1) & -CHUNK

cdef inline int64_t patch_cells(CountingJob* job) noexcept nogil:
    """The size of the patch, with a row to spare at each end for the loops that run on."""
    return (job.height + 2 * job.wiring.reach + 2) * job.stride

cdef inline int64_t band_cells(CountingJob* job) noexcept nogil:
    """The room that a band of counts takes."""
    return max(<int64_t>BAND, job.stride) + 2 * job.stride

cdef inline bint is_weighed(CountingJob* job) noexcept nogil:
    """Whether the patch's states differ from their weights."""
    return job.wiring.states > 2 or job.wiring.weighs_states

cdef inline bint is_wide(CountingJob* job) noexcept nogil:
    """Whether so much of each row is outside the box that rows are best counted one at a time."""
    return job.wiring.reach > CHUNK

cdef inline int64_t scratch_size(CountingJob* job) noexcept nogil:
    """The bytes for the weights of the states, then three bands, and then the patch's sums."""
    cdef int64_t sums = (patch_cells(job) + LEAD * job.stride) * job.wiring.count_size
    if job.wiring.is_square:
        sums = 0 if is_wide(job) else patch_cells(job)
    return is_weighed(job) * patch_cells(job) + 3 * band_cells(job) * job.wiring.count_size + sums
