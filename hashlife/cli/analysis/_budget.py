"""The options for the budget of a census, which `census` and `search` share."""

from hashlife.analysis.census._budget import MAX_GENERATIONS, MAX_PERIOD, MAX_POPULATION
from hashlife.cli._options import Decorator, count_option


def budget_options(give_up: str) -> Decorator:
    """An option for each field of a `Budget`, under the same name. Their help starts with `give_up`."""
    generations = count_option("--max-generations", MAX_GENERATIONS, f"{give_up} after N generations.")
    population = count_option("--max-population", MAX_POPULATION, f"{give_up} on seeing more than N cells.")
    period = count_option("--max-period", MAX_PERIOD, "Look for objects with periods up to N.")
    return lambda command: generations(population(period(command)))
