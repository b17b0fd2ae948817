"""`hashlife.search`: the census of many random soups, on every core or on a Dask cluster."""
