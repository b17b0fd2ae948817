from hashlife.analysis.recurrence._signs import beat_of


def test_spaceships_that_flicker_in_step_have_a_beat():
    populations = [100 + age // 20 * (9, 12)[age % 2] for age in range(200)]
    assert beat_of(populations) == 20
    assert beat_of([age**2 for age in range(200)]) is None
