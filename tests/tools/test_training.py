"""The parts of training that need no PyTorch."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tools.training import config, manifest, shards

pytestmark = pytest.mark.usefixtures("generator_packages")


def test_a_seed_draws_the_same_examples_and_half_a_shard_is_drawn_again(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "SHARD", 4)
    first, second = (config.Run(tmp_path / name, 7, 1, False, None) for name in "ab")
    first.folder.mkdir()
    second.folder.mkdir()
    shards.shard_path(second, 0).with_suffix(".part").write_bytes(b"left by a run that was stopped")
    with ThreadPoolExecutor(1) as apart:  # from the browser that the page's tests may have open
        for run in (first, second):
            apart.submit(shards.draw_shard, run, 0).result()
    assert shards.Examples(first, "board", 0).up_to(0).batch(Random(0), 1)
    assert len({manifest.sha256([shards.shard_path(run, 0)]) for run in (first, second)}) == 1


def test_another_seed_generator_or_rate_gets_another_folder():
    recipe = manifest.recipe(1, None)
    others = (manifest.recipe(2, None), recipe | {"sources_sha256": "changed"})
    assert len({manifest.name_of(each) for each in (recipe, *others)}) == 3
    assert manifest.name_of(recipe, 500, 1.0) != manifest.name_of(recipe, 500, 0.5)
