# How the threads of one step share its work.
#
# A thread with nothing to do posts, in its own mailbox, the level below which it can take work. A thread that
# has just made up a large batch lends it half: the borrower replaces those nodes by their results, in the
# lender's own array, and then counts down the lender's loans. A lender that finishes first is itself idle,
# and can borrow back part of the work. There is no queue and no lock, and a busy thread reads one word per
# batch.
#
# Two words order all else. A mailbox's `state` hands over its loan and the ids in it: only the swap to
# FILLING gives the right to write a loan, and the owner has read the last one before it posts a level again.
# The count of `outstanding` loans hands back the results. `idle_count` is a hint, and may be wrong for a
# moment: a thread that is overlooked just asks again.

from libc.stdint cimport uint64_t

from hashlife.core.platform cimport atomic_add, atomic_load, atomic_store, give_way, swap_if
from hashlife.core.store.arena cimport Id

cdef enum:
    # A mailbox's states; a higher one is the level of an idle thread.
    BUSY, FILLING, FILLED

cdef struct Loan:
    Id* nodes
    int count, level, kind
    uint64_t* outstanding

cdef struct Mailbox:
    uint64_t state
    Loan loan
    uint64_t padding[11]  # to keep mailboxes on separate cache lines

cdef struct WorkSharing:
    uint64_t idle_count
    uint64_t size
    Mailbox* mailboxes


cdef inline void ask_for_work(WorkSharing* sharing, Mailbox* mailbox, int level) noexcept nogil:
    atomic_store(&mailbox.state, level)
    atomic_add(&sharing.idle_count, 1)

cdef inline bint stop_asking(WorkSharing* sharing, Mailbox* mailbox, int level) noexcept nogil:
    """True if a loan has come, which must then be worked on."""
    if swap_if(&mailbox.state, level, BUSY):
        atomic_add(&sharing.idle_count, <uint64_t>-1)
        return False
    while atomic_load(&mailbox.state) != FILLED:
        give_way()  # the lender may have lost its core
    atomic_store(&mailbox.state, BUSY)
    return True

cdef inline bint lend(WorkSharing* sharing, Loan loan) noexcept nogil:
    """True if an idle thread has taken the loan."""
    cdef uint64_t state, index
    cdef Mailbox* mailbox
    for index in range(sharing.size if atomic_load(&sharing.idle_count) else 0):
        mailbox = &sharing.mailboxes[index]
        state = atomic_load(&mailbox.state)
        if state > <uint64_t>loan.level and swap_if(&mailbox.state, state, FILLING):
            atomic_add(&sharing.idle_count, <uint64_t>-1)
            atomic_add(loan.outstanding, 1)
            mailbox.loan = loan
            atomic_store(&mailbox.state, FILLED)
            return True
    return False
