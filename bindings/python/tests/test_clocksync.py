import doctest
import importlib.metadata
import sys
import threading
import tracemalloc
from decimal import Decimal
from importlib import metadata
from pathlib import Path

import clocksync
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

# Stated here for itself, so that the answers owe nothing to the package.
WIRING = [
    "xxx.............",
    "...x...x.x.x....",
    "....x.....x...xx",
    "x...xxxx........",
    "......xxx.x.x...",
    "x.x...........xx",
    "...x..........xx",
    "....xx.x......xx",
    ".xxxxx..........",
    "...xxx...x...x..",
]
MOVES = np.array([[mark == "x" for mark in row] for row in WIRING], np.int8)
PRESSES = np.indices([4] * 10, np.int8).reshape(10, -1).T
TURNS = -(PRESSES @ MOVES) % 4
ALL_HOURS = np.array([12, 3, 6, 9], np.uint8)[TURNS].copy(order="C")
ALL_PACKED = TURNS @ 4 ** np.arange(16)

# More than two blocks, with some that have no solution.
HOURS = ALL_HOURS[::350].copy()
ANSWERS = PRESSES[::350].sum(axis=1)
HOURS[::7, 8], ANSWERS[::7] = HOURS[::7, 8] % 12 + 3, -1

TYPES = [*"bhilqBHILQefdgO", ">i2", ">u4", ">i8", ">f8"]


def test_every_solvable_board():
    answers = PRESSES.sum(axis=1).astype(np.int8)
    assert len(set(ALL_PACKED)) == 1_048_576
    assert_array_equal(clocksync.min_presses(ALL_HOURS), answers, strict=True)
    assert_array_equal(clocksync.min_presses_packed(ALL_PACKED), answers, strict=True)
    assert_array_equal(clocksync.press_vectors(ALL_HOURS), PRESSES, strict=True)
    assert_array_equal(clocksync.pack(ALL_HOURS), ALL_PACKED.astype("u4"), strict=True)


def test_one_board():
    for nth in range(0, len(PRESSES), 9973):
        hours, total = ALL_HOURS[nth].tolist(), int(PRESSES[nth].sum())
        assert clocksync.press_vector(hours) == PRESSES[nth].tolist()
        packed = clocksync.pack(hours)
        for answer in (
            clocksync.min_presses(hours),
            clocksync.min_presses_packed(packed),
        ):
            assert (type(answer), answer) == (int, total)
    assert clocksync.press_vector(HOURS[0]) is None
    assert clocksync.min_presses(HOURS[0]) == -1


def in_records(array):
    records = np.zeros(array.shape, [("odd", "u1"), ("value", array.dtype)])
    records["value"] = array
    return records["value"]


LAYOUTS = [
    np.ascontiguousarray,
    np.asfortranarray,
    lambda array: np.flip(np.flip(array).copy()),
    lambda array: np.repeat(array, 3, axis=-1)[..., ::3],
    in_records,
    np.ndarray.tolist,
    np.ma.array,
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", TYPES)
def test_any_type_and_layout_gives_the_same_answers(dtype, layout):
    for shape in [(-1,), (2, -1)]:
        hours = layout(HOURS.astype(dtype).reshape(*shape, 16))
        assert_array_equal(clocksync.min_presses(hours), ANSWERS.reshape(shape))
        packed = layout(np.array([0, 63, 21, 3], dtype).reshape(shape))
        assert_array_equal(clocksync.min_presses_packed(packed).ravel(), [0, 1, 3, -1])


def test_empty_and_broadcast_arrays():
    assert clocksync.min_presses(np.zeros((0, 16), int)).shape == (0,)
    assert clocksync.min_presses_packed([]).shape == (0,)
    same = np.broadcast_to(HOURS[1], (3000, 16))
    assert set(clocksync.min_presses(same)) == {ANSWERS[1]}


@pytest.mark.parametrize(
    "bad",
    [4, -3, 15, 259, 2**32 + 3, 2**70, 3.5, 3 + 1e-15, np.nan, None, Decimal("NaN")],
)
@pytest.mark.parametrize(
    "call", [clocksync.min_presses, clocksync.pack, clocksync.press_vectors]
)
def test_a_bad_hour_is_named(call, bad):
    hours = HOURS.tolist()
    hours[2500][5] = hours[2600][1] = bad
    for form in hours, np.asfortranarray(hours), pd.DataFrame(hours):
        with pytest.raises(ValueError, match="^row 2500, clock 5: found"):
            call(form)
    with pytest.raises(ValueError, match=r"^row \(0, 2500\), clock 5: found"):
        call([hours])
    with pytest.raises(ValueError, match="^clock 5: found"):
        call(hours[2500])


@pytest.mark.parametrize("bad", [-1, 2**32, 2**64 - 1, 2**70, 0.5, np.nan, None])
def test_a_bad_packed_board_is_named(bad):
    with pytest.raises(ValueError, match="^row 2000, packed board: found"):
        clocksync.min_presses_packed([0] * 2000 + [bad])
    with pytest.raises(ValueError, match="^packed board: found"):
        clocksync.min_presses_packed(bad)


def test_other_input_is_refused():
    for hours in 12, [], HOURS[:, :15], HOURS.T, pd.DataFrame(HOURS[:, 1:]):
        with pytest.raises(ValueError, match="found (shape|15 labels)"):
            clocksync.min_presses(hours)
    for dtype in str, bool, complex:
        with pytest.raises(TypeError, match="expected numbers"):
            clocksync.min_presses(HOURS.astype(dtype))
    with pytest.raises(ValueError, match="^row 0, clock 0:"):
        clocksync.min_presses(np.nextafter(HOURS.astype(np.longdouble), 20))
    with pytest.raises(ValueError, match="expected one board"):
        clocksync.press_vector(HOURS)
    with pytest.raises(ValueError, match="^row 0, clock 8: found None"):
        clocksync.min_presses(np.ma.masked_equal(HOURS, 3))


def test_press_vectors_mark_boards_with_no_solution():
    vectors = clocksync.press_vectors(HOURS.reshape(2, -1, 16))
    expected = np.where(ANSWERS[:, None] < 0, -1, PRESSES[::350]).reshape(2, -1, 10)
    assert_array_equal(vectors, expected, strict=True)


def test_grids():
    assert_array_equal(clocksync.min_presses(HOURS.reshape(-1, 4, 4)), ANSWERS)
    assert clocksync.min_presses(HOURS[1].reshape(4, 4).tolist()) == ANSWERS[1]
    for shape in (-1,), (2, -1):
        grids = np.asfortranarray(HOURS.reshape(*shape, 4, 4))
        assert_array_equal(clocksync.min_presses(grids), ANSWERS.reshape(shape))
        grids[..., 9, 1, 2] = 5
        with pytest.raises(ValueError, match=r"9\)?, clock 6: found 5"):
            clocksync.min_presses(grids)


def test_a_list_hides_no_type_and_no_mask():
    row = [0] * 16
    for bad in False, np.False_, "0", 0j:
        some = [bad, *row[1:]]
        for hours in (
            some,
            [row, some],
            np.array(some, object),
            [row, np.array([bad] * 16)],
        ):
            for call in clocksync.min_presses, clocksync.min_presses_packed:
                with pytest.raises(TypeError, match="expected numbers"):
                    call(hours)
    masked = np.ma.array(row, mask=np.arange(16) == 5)
    for hours in [row, masked], (row, list(masked)):
        with pytest.raises(ValueError, match="^row 1, clock 5: found None"):
            clocksync.min_presses(hours)
    endless = []
    endless.append(endless)
    for hours in endless, [row, row[1:]], [row, None]:
        with pytest.raises(ValueError):
            clocksync.min_presses(hours)


@pytest.mark.parametrize("dtype", ["u1", object])
@pytest.mark.parametrize("dimensions", [32, 33, 63])
def test_many_dimensions(dimensions, dtype):
    shape = (2, *[1] * (dimensions - 2))
    hours = HOURS[1:5].astype(dtype)[::2].reshape(*shape, 16)
    assert_array_equal(clocksync.min_presses(hours), ANSWERS[1:5:2].reshape(shape))
    assert clocksync.press_vectors(hours).shape == (*shape, 10)
    assert clocksync.min_presses_packed(hours).shape == hours.shape


def test_a_result_that_cannot_fit_raises_memory_error():
    huge = np.broadcast_to(HOURS[1], (2**55, 16))
    for name in set(clocksync.__all__) - {"with_presses"}:
        with pytest.raises(MemoryError):
            getattr(clocksync, name)(huge)


def test_the_package_has_the_licence():
    [licence] = [it for it in metadata.files("clocksync") if it.name == "LICENSE"]
    assert licence.read_text() == (Path(__file__).parents[3] / "LICENSE").read_text()


def test_native_integers_are_not_copied():
    wide = ALL_HOURS.astype("i8")
    frame = pd.DataFrame({clock: wide[:, clock] for clock in range(16)}, copy=False)
    struct = pa.record_batch(frame.rename(columns=str)).to_struct_array()
    for hours in (
        ALL_HOURS,
        wide[::-1],
        wide.reshape(1024, -1, 16)[:, ::2],
        np.asfortranarray(wide.reshape(-1, 4, 4)),
        np.asfortranarray(wide.reshape(2, -1, 4, 4)),
        frame,
        frame.to_records(index=False),
        struct,
        pl.Series(struct),
    ):
        clocksync.min_presses(hours)  # The first call may import a module.
        tracemalloc.start()
        answers = clocksync.min_presses(hours)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert peak - answers.nbytes < 500_000, type(hours)


def test_the_gil_is_released():
    # With this interval, the other thread runs only if this one lets go.
    interval, go, has_run = sys.getswitchinterval(), threading.Lock(), []
    many = np.broadcast_to(HOURS[1], (3_000_000, 16))
    clocksync.min_presses(many[:1])
    go.acquire()
    other = threading.Thread(target=lambda: has_run.append(go.acquire()))
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.release()
        assert any(clocksync.min_presses(many).size and has_run for _ in range(100))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_the_docstring():
    assert tuple(doctest.testmod(clocksync)) == (0, 1)


def test_the_version_is_the_packages():
    assert clocksync.__version__ == importlib.metadata.version("clocksync")
