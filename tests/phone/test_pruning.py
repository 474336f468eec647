"""The build keeps each library module that the project can come to import, and no other."""

import pytest

from tools.app.compiling import compile_archive
from tools.app.parts import contents, write_archive
from tools.app.pruning import pruned

LIBRARIES = {
    "alone.py": "",
    "lazy.py": "def later():\n    import package.part\nif __name__ == '__main__':\n    import alone",
    "package/__init__.py": "import pdb",
    "package/part.py": "from . import fast",
    "package/fast.cpython-314.so": "\0from_c\0",
    "package/other.py": "",
    "from_c.py": "",
    "pdb.py": "",
    "numpy/__init__.py": "def __getattr__(name):\n    import numpy.fft, numpy.ma",
    "numpy/fft.py": "",
    "numpy/ma.py": "",
}


@pytest.mark.parametrize(
    ("source", "kept"),
    [
        ("import host", ""),
        ("def f():\n    from alone import thing", "alone"),
        ("import_module('alone')", "alone"),
        ("if TYPE_CHECKING:\n    import alone", ""),
        ("import lazy", "lazy package/__init__ package/part package/fast from_c"),
        ("import pdb", "pdb"),
        ("import numpy as np\nnp.fft.fft", "numpy/__init__ numpy/fft"),
    ],
)
def test_a_module_is_kept_if_a_chain_of_imports_reaches_it(tmp_path, source, kept):
    def compiled(files):
        write_archive(tmp_path / "in.zip", {name: text.encode() for name, text in files.items()})
        compile_archive(tmp_path / "in.zip", tmp_path / "out.zip", 0)
        return contents(tmp_path / "out.zip")

    files = pruned(compiled(LIBRARIES), compiled({"ours.py": source}))
    assert {name.partition(".")[0] for name in files} == set(kept.split())
