"""Using a player as a frontend would."""

import time

from hashlife.player import COMMANDS, Camera

ROW = {(0, 0), (1, 0), (2, 0)}


def press(player, keys):
    for key in keys.split():
        player.press(key)
        player.update()


def answer(player, key, text):
    for each in (key, *text, "enter"):
        player.press(each)
    player.update()


def go_to(player, text):
    answer(player, "g", text)


def update_until(player, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        player.update()
        time.sleep(0.002)


def settle(player):
    update_until(player, lambda: not player.is_active)


def available(player):
    return {command.name for command in COMMANDS if command.is_available(player)}


def look_at(player, x, y):
    player.camera = Camera(width=800, height=800, x=x, y=y, scale_log2=-3)


def pixel(player, cell):
    x, y = player.camera.pixel_of(cell)
    return float(x) + 1, float(y) + 1


def drag(player, tool, *path):
    player.perform(tool)
    player.pointer_down(pixel(player, path[0]))
    for cell in path[1:]:
        player.pointer_move(pixel(player, cell))
    player.pointer_up(pixel(player, path[-1]))
    player.update()


def click(player, cell, **options):
    player.pointer_down(pixel(player, cell), **options)
    player.pointer_up(pixel(player, cell))
    player.update()


def moved(shape, right, down):
    return {(x + right, y + down) for x, y in shape}


def cells(player):
    return set(player.pattern.cells())
