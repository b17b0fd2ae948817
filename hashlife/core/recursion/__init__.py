"""HashLife itself: the recursion, its plan and batches, and the threads that share it."""
