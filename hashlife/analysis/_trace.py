from hashlife.building._envelope import envelope


def trace_of(start, window, effort):
    return start | envelope(start, window, cancel=effort)
