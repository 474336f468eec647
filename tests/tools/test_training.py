"""The parts of training that need no PyTorch."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tools.training import manifest, shards

pytestmark = pytest.mark.usefixtures("generator_packages")


def test_a_seed_draws_the_same_examples_and_half_a_shard_is_drawn_again(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "SHARD", 4)
    first, second = (shards.Run(tmp_path / name, 7, 4, 1, False, ("layout",)) for name in "ab")
    first.folder.mkdir()
    (half := second.shard_folder(0).with_suffix(".part")).mkdir(parents=True)
    (half / "layout").write_bytes(b"left by a run that was stopped")
    with ThreadPoolExecutor(1) as apart:  # from the browser that the page's tests may have open
        for run in (first, second):
            apart.submit(run.draw_shard, 0).result()
    assert (first.shard_folder(0) / "layout").stat().st_size
    assert len({manifest.sha256(sorted(run.shard_folder(0).iterdir())) for run in (first, second)}) == 1


def test_another_seed_or_generator_gets_another_folder():
    recipe = manifest.recipe("train", 1)
    others = (manifest.recipe("train", 2), recipe | {"sources_sha256": "changed"})
    assert len({manifest.name_of(each) for each in (recipe, *others)}) == 3
