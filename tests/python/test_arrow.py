"""`solve_arrow`: every layout of a column, and every library that makes one."""

import gc
import itertools
import json
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from puzzles import KEY, LOCK, ROOT, mixed_puzzles, placements, random_batch

import lockfit

KEYS, LOCKS = mixed_puzzles(1100)
EXPECTED = list(map(lockfit.solve, KEYS, LOCKS))
CELLS = ["bool", *(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64))]


def solve(keys, locks, workers=1):
    """For each puzzle its placement, None or its error, once the nulls have been checked."""
    outcomes = []
    table = pa.table(lockfit.solve_arrow(keys, locks, workers))
    table.validate(full=True)
    for opens, *where, error in zip(*table.to_pydict().values(), strict=True):
        assert (opens is None) == (error is not None)
        assert opens or where == [None] * 3
        outcomes.append(lockfit.Placement(*where) if opens else error)
    return outcomes


def column(grids, cell="int64", outer=pa.list_, inner=pa.list_):
    return pa.array(grids).cast(outer(inner(pa.type_for_alias(cell))))


def test_the_result_is_a_table():
    answers = lockfit.solve_arrow(pa.array([KEY] * 3), pa.array([LOCK, [[0, 0, 0]], [[7]]]))
    error = "lock row 1, column 1 is 7, but a cell is 0 or 1"
    rows = [(True, 1, 1, 1, None), (False, None, None, None, None), (None, None, None, None, error)]
    assert len(answers) == 3
    assert pl.DataFrame(answers).rows() == rows
    assert duckdb.sql("select * from answers").fetchall() == rows
    schema = {"opens": "bool", "turns": "int8", "row": "int32", "col": "int32", "error": "string"}
    assert pa.table(answers).schema == pa.schema(schema)


@pytest.mark.parametrize("inner", [pa.list_, pa.large_list])
@pytest.mark.parametrize("outer", [pa.list_, pa.large_list])
@pytest.mark.parametrize("cell", CELLS)
def test_any_cell_in_any_list(cell, outer, inner):
    keys, locks = (column(grids, cell, outer, inner) for grids in (KEYS, LOCKS))
    assert solve(keys, locks) == EXPECTED
    assert solve(keys[37:301], locks[37:301]) == EXPECTED[37:301]


@pytest.mark.parametrize("cell", ["bool", "int8", "int64"])
@pytest.mark.parametrize(("rows", "cols"), [(3, 4), (3, -1), (-1, 4)])
def test_fixed_size_lists(rows, cols, cell):
    keys, locks = random_batch(300, (3, 4), (3, 4))
    expected = list(map(lockfit.solve, keys, locks))
    kind = pa.list_(pa.list_(pa.type_for_alias(cell), cols), rows)
    keys, locks = (pa.array(grids.astype(cell).tolist(), kind) for grids in (keys, locks))
    assert solve(keys[5:], locks[5:]) == expected[5:]
    assert solve(keys[:2], pa.array([None, None], kind)) == ["lock is null"] * 2


@pytest.mark.parametrize("cell", ["bool", "uint16", "int64"])
def test_every_level_may_be_a_slice(cell):
    cells = pa.array([1, None, 1, *itertools.chain(*KEY)]).cast(cell)[3:]
    rows = pa.ListArray.from_arrays([0, 0, 3, 6, 9], cells)[1:]
    keys = pa.ListArray.from_arrays([0, 0, 3], rows)[1:]
    assert solve(keys, pa.array([LOCK])) == [lockfit.Placement(1, 1, 1)]


@pytest.mark.parametrize("workers", [1, 2])
def test_chunks_need_not_line_up(workers):
    def chunked(grids, *cuts):
        whole = pa.array(grids)
        return pa.chunked_array([whole[a:b] for a, b in itertools.pairwise([0, *cuts, None])])

    keys, locks = chunked(KEYS, 0, 1, 1, 512, 514, 1100), chunked(LOCKS, *range(7, 1100, 7))
    assert solve(keys, locks, workers) == EXPECTED


def test_a_long_column_keeps_its_order():
    keys, locks = pa.array(KEYS + [None]), pa.array(LOCKS + [LOCK])
    answers = solve(pa.chunked_array([keys] * 70), pa.concat_arrays([locks] * 70))
    assert answers == (EXPECTED + ["key is null"]) * 70


@pytest.mark.parametrize("cell", ["bool", "int8", "int64"])
def test_sides_up_to_130(cell):
    keys, locks = mixed_puzzles(80, largest=130)
    assert solve(column(keys, cell), column(locks, cell)) == list(map(lockfit.solve, keys, locks))


LISTS = [pa.list_, pa.list_view, pa.large_list_view]
SHUFFLE = np.random.default_rng(1).integers(0, len(KEYS), 1500)


@pytest.mark.parametrize("inner", LISTS)
@pytest.mark.parametrize("outer", LISTS)
def test_list_views_in_order_or_not(outer, inner):
    keys, locks = (pa.array(grids, outer(inner(pa.int16()))) for grids in (KEYS, LOCKS))
    assert solve(keys[37:], locks[37:]) == EXPECTED[37:]
    assert solve(keys.take(SHUFFLE), locks.take(SHUFFLE)) == [EXPECTED[at] for at in SHUFFLE]


def test_views_may_share_their_cells():
    rows = pa.ListViewArray.from_arrays([0, 3, 1, 0], [3, 3, 3, 3], pa.array([0, 0, 0, 1, 0, 0]))
    keys = pa.ListViewArray.from_arrays([1, 0, 0], [3, 2, 4], rows)
    lock = [[1, 0], [1, 1], [0, 1]]
    expected = [lockfit.solve(key, lock) for key in keys.to_pylist()]
    assert solve(keys, pa.array([lock] * 3)) == expected
    assert len(set(expected)) > 1


def tensors(grids, permutation=None, cell="int8"):
    stored = grids.transpose(0, 2, 1) if permutation == [1, 0] else grids
    kind = pa.fixed_shape_tensor(pa.type_for_alias(cell), stored.shape[1:], permutation=permutation)
    cells = pa.array(stored.astype(cell).ravel())
    return kind.wrap_array(pa.FixedSizeListArray.from_arrays(cells, stored[0].size))


@pytest.mark.parametrize("cell", ["bool", "uint8", "int32", "int64"])
@pytest.mark.parametrize("permutation", [None, [0, 1], [1, 0]])
def test_tensors(permutation, cell):
    batch = random_batch(700)
    expected = list(map(lockfit.solve, *batch))
    keys, locks = (tensors(grids, permutation, cell) for grids in batch)
    assert cell == "bool" or (keys.to_numpy_ndarray() == batch[0]).all()
    assert solve(keys[5:], locks[5:]) == expected[5:]
    assert solve(pa.chunked_array([keys]), pa.table({"lock": locks})) == expected


@pytest.mark.parametrize("permutation", [None, [1, 0]])
def test_a_bad_tensor_is_named_as_numpy_shows_it(permutation):
    keys, locks = random_batch(3)
    keys[1, 2, 1] = 7
    assert solve(tensors(keys, permutation).take([1, None, 2]), tensors(locks)) == [
        "key row 3, column 2 is 7, but a cell is 0 or 1",
        "key is null",
        lockfit.solve(keys[2], locks[2]),
    ]


@pytest.mark.parametrize(
    "array", [np.ones((1, 4), int), np.ones((1, 2, 2, 1), int), np.ones((1, 2, 2))]
)
def test_other_tensors_are_refused(array):
    with pytest.raises(
        TypeError, match="^keys as tensors must be 2-D and of bool or integers, not"
    ):
        lockfit.Keyring(pa.FixedShapeTensorArray.from_numpy_ndarray(array))


BAD = [
    (None, "is null"),
    ([None], "row 1 is null"),
    ([[1], None], "row 2 is null"),
    ([[1, None]], "row 1, column 2 is null, but a cell is 0 or 1"),
    ([], "has no rows"),
    ([[]], "row 1 has no cells"),
    ([[1, 0], [1]], "row 2 has 1 cell, but row 1 has 2"),
    ([[1, 0], [1], [1, 0, 1]], "row 2 has 1 cell, but row 1 has 2"),
    ([[1] * 40, [1] * 39, [1] * 41], "row 2 has 39 cells, but row 1 has 40"),
    ([[1] * 30, [1] * 90, [], []], "row 2 has 90 cells, but row 1 has 30"),
    ([[1]] * 8193, "has 8193 rows, but the limit is 8192"),
    ([[1] * 8193], "has 8193 columns, but the limit is 8192"),
    *(([[0], [n]], f"row 2, column 1 is {n}, but a cell is 0 or 1") for n in (2, -1, 256, 2**62)),
]


@pytest.mark.parametrize(("bad", "cause"), BAD)
def test_a_bad_puzzle_gets_its_error_and_the_others_their_answers(bad, cause):
    keys, locks, expected = list(KEYS), list(LOCKS), list(EXPECTED)
    for index in 5, 512, 1023, 1099:
        locks[index], expected[index] = bad, f"lock {cause}"
    for index in 0, 5, 6, 511:
        keys[index], expected[index] = bad, f"key {cause}"
    assert solve(pa.array(keys), pa.array(locks)) == expected
    keys, locks = (pl.Series(pa.array(grids))[3:] for grids in (keys, locks))
    assert solve(keys, locks, workers=2) == expected[3:]
    views = pa.array([KEY, bad], pa.list_view(pa.list_view(pa.int64()))).take([1, 0])
    assert solve(views, pa.array([LOCK] * 2)) == [f"key {cause}", lockfit.Placement(1, 1, 1)]
    # Alone, it may be given a type with no integer in it.
    assert solve(pa.array([bad]), pa.array([LOCK])) == [f"key {cause}"]
    assert solve(pl.Series([bad]), pl.Series([LOCK])) == [f"key {cause}"]


def test_no_puzzles():
    for empty in pa.array([]), pa.chunked_array([], pa.array([KEY]).type), pl.Series([KEY])[:0]:
        assert solve(empty, empty) == []
        assert pl.DataFrame(lockfit.solve_arrow(empty, empty)).shape == (0, 5)


@pytest.mark.parametrize(
    "kind",
    [
        pa.string(),
        pa.large_string(),
        pa.string_view(),
        pa.binary(),
        pa.large_binary(),
        pa.binary_view(),
    ],
)
@pytest.mark.parametrize("layout", [{"separators": ",:"}, {}, {"indent": 1}])
def test_grids_as_strings(layout, kind):
    keys, locks = ([json.dumps(grid, **layout) for grid in grids] for grids in (KEYS, LOCKS))
    assert solve(pa.array(keys, kind)[3:], pa.array(locks, kind)[3:]) == EXPECTED[3:]


def digits(grid):
    return ["".join(map(str, row)) for row in grid]


def each_cell(spell):
    return lambda grid: [list(map(spell, row)) for row in grid]


SPELLINGS = {
    "rows": lambda grid: str(digits(grid)),
    "JSON rows": lambda grid: json.dumps(digits(grid)),
    "True": lambda grid: str(each_cell(bool)(grid)),
    "true": lambda grid: json.dumps(each_cell(bool)(grid)),
    "1.0": lambda grid: str(each_cell(float)(grid)),
    "quoted": lambda grid: str(each_cell(str)(grid)),
    "numpy scalars": lambda grid: str(each_cell(np.int64)(grid)),
    "printed": lambda grid: str(np.array(grid)),
    "printed floats": lambda grid: str(np.array(grid, float)),
    "printed bools": lambda grid: str(np.array(grid, bool)),
    "repr": lambda grid: repr(np.array(grid, np.int8)),
    "pandas": lambda grid: str(np.fromiter(map(np.array, grid), object)),
    "braces": lambda grid: str(grid).replace("[", "{").replace("]", "}"),
    "list of strings": digits,
    "lists of strings": each_cell(lambda cell: ["0.0", "True"][cell]),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling(spelling):
    keys, locks = (list(map(SPELLINGS[spelling], grids[:300])) for grids in (KEYS, LOCKS))
    assert solve(pa.array(keys)[3:], pl.Series(locks)[3:]) == EXPECTED[3:300]


@pytest.mark.parametrize("outer", [pa.large_list, pa.list_view])
@pytest.mark.parametrize("row", [pa.string_view(), pa.dictionary(pa.int16(), pa.string())])
def test_rows_in_any_list_of_any_strings(outer, row):
    keys, locks = mixed_puzzles(60, largest=70)
    expected = list(map(lockfit.solve, keys, locks))
    keys, locks = (pa.array(list(map(digits, grids)), outer(row)) for grids in (keys, locks))
    assert solve(keys[3:], locks[3:]) == expected[3:]
    if outer is pa.list_view:
        assert solve(keys[::-1], locks[::-1]) == expected[::-1]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (None, "is null"),
        ([], "has no rows"),
        ([""], "row 1 has no cells"),
        (["01", None], "row 2 is null"),
        (["01", "1", "011"], "row 2 has 1 cell, but row 1 has 2"),
        (["01", "12"], "row 2, column 2 is 2, but a cell is 0 or 1"),
        (["01", "1\0"], r"row 2, column 2 is \0, but a cell is 0 or 1"),
        (["1" * 8193], "has more than 8192 columns, which is the limit"),
        (["1"] * 8193, "has more than 8192 rows, which is the limit"),
        ([["1"], None], "row 2 is null"),
        ([["1", None]], "row 1, column 2 is null, but a cell is 0 or 1"),
        ([["1", "01"]], "row 1, column 2 is 01, but a cell is 0 or 1"),
    ],
)
def test_a_bad_list_of_strings_gets_its_error(bad, cause):
    good = each_cell(str)(KEY) if bad and isinstance(bad[0], list) else digits(KEY)
    opens = lockfit.Placement(1, 1, 1)
    assert solve(pa.array([good, bad, good]), pa.array([LOCK] * 3)) == [
        opens,
        f"key {cause}",
        opens,
    ]


def test_an_array_that_numpy_printed_with_gaps_is_no_grid():
    (error,) = solve(pa.array([str(np.ones((40, 40), int))]), pa.array([LOCK]))
    assert error == "key line 1, column 9: expected 0 or 1, but found '.'"


def test_dictionaries():
    keys, locks = (pa.array(map(str, grids)).take(SHUFFLE) for grids in (KEYS, LOCKS))
    expected = [EXPECTED[at] for at in SHUFFLE]
    assert (
        solve(keys.dictionary_encode()[3:], pl.Series(locks).cast(pl.Categorical)[3:])
        == expected[3:]
    )
    assert solve(keys.to_pandas().astype("category"), locks) == expected

    keys = pa.DictionaryArray.from_arrays([2, None, 1, 0], ["[]", None, str(KEY), "unused"])
    errors = ["key is null", "key is null", "key has no rows"]
    assert solve(keys, pa.array([LOCK] * 4)) == [lockfit.Placement(1, 1, 1), *errors]


def test_a_bad_string_gets_its_error():
    keys = pa.array([None, "[[1,0],[1]]", "[]", "[[1,2]]", "000\n100\n011"])
    assert solve(keys, pa.array([LOCK] * 5)) == [
        "key is null",
        "key row 2 has 1 cell, but row 1 has 2",
        "key has no rows",
        "key line 1, column 5: expected 0 or 1, but found '2'",
        lockfit.Placement(1, 1, 1),
    ]


@pytest.mark.parametrize("text", ["[[1]]", "[[1,0,1],[0,1,1]]", "[[1, 0], [0, 1], [1, 1]]"])
def test_a_damaged_string_is_read_as_it_is_with_a_space_before_it(text):
    """The space sends it past the quick reader."""
    edits = itertools.product(range(len(text)), (0, 1), ["", *"[],012 x"])
    keys = [text[:at] + new + text[at + cut :] for at, cut, new in edits]
    locks = pa.array([[[0, 1], [1, 0]]] * len(keys))
    quick, thorough = (solve(pa.array([lead + key for key in keys]), locks) for lead in ("", " "))
    for ours, theirs in zip(quick, thorough, strict=True):
        assert isinstance(ours, str) if isinstance(theirs, str) else ours == theirs


@pytest.fixture
def parquet(tmp_path):
    path = tmp_path / "puzzles.parquet"
    pq.write_table(pa.table({"key": KEYS, "lock": LOCKS}), path, row_group_size=150)
    return str(path)


@pytest.mark.parametrize(
    "read",
    [
        pq.read_table,
        pl.read_parquet,
        pd.read_parquet,
        lambda path: pd.read_parquet(path, dtype_backend="pyarrow"),
        lambda path: pa.table(duckdb.read_parquet(path)),
    ],
    ids=["pyarrow", "polars", "pandas", "pandas-arrow", "duckdb"],
)
def test_each_library_from_parquet(read, parquet):
    puzzles = read(parquet)
    assert solve(puzzles["key"], puzzles["lock"]) == EXPECTED
    assert placements(lockfit.solve_batch(puzzles["key"], puzzles["lock"])) == EXPECTED


def test_columns_of_a_duckdb_relation_are_refused_since_their_rows_may_not_match(parquet):
    puzzles = duckdb.read_parquet(parquet).distinct()
    numbers = [pa.array([0] * len(puzzles))] * 3
    for call in lockfit.solve_arrow, lockfit.solve_batch:
        with pytest.raises(TypeError, match="runs once for each column"):
            call(puzzles["key"], puzzles["lock"])
    with pytest.raises(TypeError, match="runs once for each column"):
        lockfit.score_arrow(puzzles["key"], puzzles["lock"], *numbers)
    assert len(lockfit.Keyring(duckdb.read_parquet(parquet)["key"])) == len(KEYS)


def test_pandas_cells_and_filtered_frames(parquet):
    puzzles = pd.read_parquet(parquet)[::-2]
    assert list(map(lockfit.solve, puzzles["key"], puzzles["lock"])) == EXPECTED[::-2]
    assert solve(puzzles["key"], puzzles["lock"]) == EXPECTED[::-2]
    assert placements(lockfit.solve_batch(puzzles["key"], puzzles["lock"])) == EXPECTED[::-2]


def test_polars_arrays():
    keys, locks = random_batch(300)
    assert solve(pl.Series(keys)[9:], pl.Series(locks)[9:]) == list(
        map(lockfit.solve, keys[9:], locks[9:])
    )


def test_a_table_of_one_column_stands_for_the_column():
    keys = pa.StructArray.from_arrays([[KEY] * 3], ["key"], mask=pa.array([False, True, False]))
    assert solve(keys[1:], pa.table({"lock": [LOCK] * 2})) == [
        "key is null",
        lockfit.Placement(1, 1, 1),
    ]


def test_bad_arguments_name_their_cause():
    good = pa.array([KEY])
    rule = "locks must be a column of lists of lists of bool or integers, or of strings, not"
    for bad, cause in [
        ([LOCK], "locks must be an Arrow column, not list"),
        (np.array([LOCK]), "locks must be an Arrow column, not ndarray"),
        (pa.array([[[1.0]]]), f"{rule} List.*Float64"),
        (pa.array([[1]]), f"{rule} List"),
        (pa.array([[[[1]]]]), f"{rule} List"),
        (pa.table({"key": good, "lock": good}), f"{rule} 2 columns"),
    ]:
        with pytest.raises(TypeError, match=cause):
            lockfit.solve_arrow(good, bad)
    with pytest.raises(ValueError, match="number of keys is 1, but the number of locks is 0"):
        lockfit.solve_arrow(good, good[:0])
    with pytest.raises(ValueError, match="workers is 0"):
        lockfit.solve_arrow(good, good, 0)


def test_a_stream_that_fails_passes_its_cause_on():
    batch = pa.record_batch({"key": [KEY]})

    def batches():
        yield batch
        raise ValueError("the disk is gone")

    with pytest.raises(OSError, match="cannot read the Arrow stream: .*the disk is gone"):
        lockfit.solve_arrow(pa.RecordBatchReader.from_batches(batch.schema, batches()), batch)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
@pytest.mark.parametrize("count", [0, 1, 1102])
def test_answers_can_be_pickled(count, protocol):
    keys, locks = pa.array([None, *KEYS, [[2]]]), pa.array([LOCK, *LOCKS, LOCK])
    answers = lockfit.solve_arrow(keys[:count], locks[:count], workers=2)
    assert pa.table(pickle.loads(pickle.dumps(answers, protocol))) == pa.table(answers)


def test_a_process_pool_returns_answers():
    columns = pa.array(KEYS), pa.array(LOCKS)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        answers = pool.submit(lockfit.solve_arrow, *columns).result()
    assert pa.table(answers) == pa.table(lockfit.solve_arrow(*columns))


def test_the_columns_are_let_go():
    gc.collect()
    before = pa.total_allocated_bytes()
    answers = lockfit.solve_arrow(pa.array(KEYS), pa.chunked_array([LOCKS]))
    assert (len(answers), pa.total_allocated_bytes()) == (len(KEYS), before)


def test_one_line_of_digits_is_no_grid():
    keys = pa.array(["000100011", "0 1", "1", '["01"]', "0\n1"])
    results = solve(keys, pa.array([[[0]]] * 5))
    assert 'write one row as ["000100011"]' in results[0]
    assert 'write one row as ["01"]' in results[1]
    assert all(isinstance(result, lockfit.Placement) for result in results[2:])


def test_the_pickles_of_the_third_release_load():
    key, lock, placement, answers = pickle.loads(
        (ROOT / "tests/python/release-3.pickle").read_bytes()
    )
    assert key.fit(lock) == placement == lockfit.Placement(1, 1, 1)
    assert pa.table(answers).select(["opens", "col", "error"]).to_pydict() == {
        "opens": [True, False, None],
        "col": [1, None, None],
        "error": [None, None, "key is null"],
    }
