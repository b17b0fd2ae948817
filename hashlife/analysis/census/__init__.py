"""`hashlife.census`: how long a pattern lives, and which objects it leaves."""
