import numpy as np

from vision import networks


def test_a_large_input_leaves_no_working_memory_behind():
    networks.run("finder", np.zeros((1, 4, 64, 64), np.float32))
    assert networks._network.cache_info().currsize
    assert networks.run("finder", np.zeros((1, 4, 1024, 512), np.float32)).shape == (1, 12, 256, 128)
    assert not networks._network.cache_info().currsize
