from hashlife._bridge import tree_of, with_tree
from hashlife.core.tree.combining import combine
def trace_of(start, window, effort):
    now, trace = start, tree_of(start)
    for age in range(window):
        now = effort.advance(now, 1)
        trace = combine(trace, "|", tree_of(now))
    return with_tree(start, trace)
