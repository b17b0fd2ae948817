"""Finding the nodes of many quads, and what they remember, in passes that each fetch what the next one reads.

A look-up reads a line of the index and then the node. But half of all quads were met a moment ago, so each
thread keeps a small table of *notes*, which gives their answers from one place in the cache. Notes hold
ids, so they must be cleared after a collection. A note of zeros is true.

Whether a quad is noted, known or new cannot be predicted, so the passes sort them without branching.
"""

import cython
from cython.cimports.hashlife.core.platform import (
    atomic_load,
    atomic_store,
    match_eight,
    prefetch,
    prefetch_to_write,
    trailing_zeros,
)
from cython.cimports.hashlife.core.recursion.joining import MAX_QUADS, Joiner, Lookups, Note, WordAddress
from cython.cimports.hashlife.core.store.arena import NO_ID, Id, Node, Quad, is_empty
from cython.cimports.hashlife.core.store.consing import Writer, hash_quad, home_line, join, probe_node
from cython.cimports.hashlife.core.store.memo import as_used, result_of, tag_of, was_used
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset


def join_all(
    joiner: cython.pointer[Joiner],
    quads: cython.pointer[Quad],
    count: cython.size_t,
    nodes: cython.pointer[Id],
) -> cython.bint:
    """Whether there was room to write to `nodes` the `join` of each quad."""
    lookups = cython.declare(Lookups)
    _read_notes(joiner, quads, count, 0, nodes, cython.address(lookups))
    if not _find_by_hash(joiner.writer, quads, cython.address(lookups)):
        return False
    own: Joiner = joiner[0]
    stored: cython.pointer[Node] = joiner.writer.arena.nodes
    turn: cython.size_t
    for turn in range(lookups.count):
        squares: cython.pointer[Quad] = quads + lookups.places[turn]
        node: Id = lookups.nodes[turn]
        if _difference(cython.address(stored[node >> 1].children), squares):
            node = join(own.writer, squares[0])
            if node == NO_ID:
                return False
        nodes[lookups.places[turn]] = node
        note: cython.pointer[Note] = _note_for(own, lookups.codes[turn])
        note.children, note.tag, note.answer = squares[0], 0, node
    return True


def recall_all(
    joiner: cython.pointer[Joiner],
    quads: cython.pointer[Quad],
    count: cython.size_t,
    kind: cython.int,
    tag: uint32_t,
    answers: cython.pointer[Id],
    is_unknown: cython.pointer[uint8_t],
) -> cython.bint:
    """Whether there was room to write to `answers` the result that the node of each quad remembers.

    Where that `is_unknown`, the answer is the node.
    """
    lookups = cython.declare(Lookups)
    _read_notes(joiner, quads, count, tag, answers, cython.address(lookups))
    memset(is_unknown, 0, count)
    if not _find_by_hash(joiner.writer, quads, cython.address(lookups)):
        return False
    own: Joiner = joiner[0]
    stored: cython.pointer[Node] = joiner.writer.arena.nodes
    elsewhere: uint64_t = 0
    targets = cython.declare(WordAddress[2])
    targets[0] = cython.address(elsewhere)
    turn: cython.size_t
    for turn in range(lookups.count):
        place: cython.size_t = lookups.places[turn]
        node: Id = lookups.nodes[turn]
        if _difference(cython.address(stored[node >> 1].children), quads + place):
            node = join(own.writer, quads[place])
            if node == NO_ID:
                return False
        slot: cython.pointer[uint64_t] = stored[node >> 1].memos + kind
        memo: uint64_t = atomic_load(slot)
        has_memo: uint32_t = tag_of(memo) == tag
        targets[1] = slot
        atomic_store(targets[has_memo & ~was_used(memo)], as_used(memo))
        known: uint32_t = has_memo | (node == 0)
        answer: Id = node ^ (node ^ result_of(memo)) & -known
        answers[place], is_unknown[place] = answer, 1 - known
        note: cython.pointer[Note] = _note_for(own, lookups.codes[turn])
        note.children, note.tag, note.answer = quads[place], tag & -known, answer
    return True


def _read_notes(
    joiner: cython.pointer[Joiner],
    quads: cython.pointer[Quad],
    count: cython.size_t,
    tag: uint32_t,
    answers: cython.pointer[Id],
    lookups: cython.pointer[Lookups],
) -> cython.void:
    """Write the answers that are noted. List the other quads, whose lines of the index are on their way."""
    own: Joiner = joiner[0]
    slots: cython.pointer[uint64_t] = own.writer.arena.slots
    slot_count: uint64_t = own.writer.arena.slot_count
    listed: cython.size_t = 0
    place: cython.size_t
    for place in range(count):
        code: uint32_t = hash_quad(quads[place])
        note: cython.pointer[Note] = _note_for(own, code)
        prefetch(slots + 8 * home_line(slot_count, code))  # in any case, so as not to wait for the note
        difference: uint64_t = _difference(cython.address(note.children), quads + place) | note.tag ^ tag
        answers[place], lookups.places[listed], lookups.codes[listed] = note.answer, place, code
        listed += difference != 0
    lookups.count = listed


def _find_by_hash(
    writer: cython.pointer[Writer],
    quads: cython.pointer[Quad],
    lookups: cython.pointer[Lookups],
) -> cython.bint:
    """Whether there was room to find or make, and fetch, a node with the hash of each listed quad."""
    slots: cython.pointer[uint64_t] = writer.arena.slots
    slot_count: uint64_t = writer.arena.slot_count
    stored: cython.pointer[Node] = writer.arena.nodes
    missing = cython.declare(uint32_t[MAX_QUADS])
    missing_count: cython.size_t = 0
    turn: cython.size_t
    index: cython.size_t
    for turn in range(lookups.count):
        code: uint32_t = lookups.codes[turn]
        line: cython.pointer[uint64_t] = slots + 8 * home_line(slot_count, code)
        entry: uint64_t = atomic_load(line + trailing_zeros(match_eight(line, code, code) | 0x80))
        found: uint64_t = (entry >> 32 == code) & ~entry
        node: Id = entry & -found
        lookups.nodes[turn] = node
        prefetch(stored + (node >> 1))
        prefetch(line + 8 * ((entry != 0) & ~found))  # a full line spills into the next
        missing[missing_count] = turn
        missing_count += 1 - found
    for index in range(missing_count):  # or each swap would wait in turn for another core to give its line up
        line = slots + 8 * home_line(slot_count, lookups.codes[missing[index]])
        prefetch_to_write(line + 8 * (atomic_load(line + 7) != 0))
    for index in range(missing_count):
        turn = missing[index]
        squares: Quad = quads[lookups.places[turn]]
        if not is_empty(squares):
            prefetch(stored + writer.next_node + 16)
            node = probe_node(writer, squares, lookups.codes[turn], False)
            if node == NO_ID:
                return False
            lookups.nodes[turn] = node
            prefetch(stored + (node >> 1))
    return True


def _note_for(joiner: Joiner, code: uint32_t) -> cython.pointer[Note]:
    return joiner.notes + (code >> 1 & joiner.note_count - 1)


def _difference(left: cython.pointer[Quad], right: cython.pointer[Quad]) -> uint64_t:
    """A word that is 0 only if two quads are the same."""
    words = cython.declare(uint64_t[4])
    memcpy(words, left, cython.sizeof(Quad))
    memcpy(words + 2, right, cython.sizeof(Quad))
    return words[0] ^ words[2] | words[1] ^ words[3]
