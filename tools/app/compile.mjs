// node compile.mjs ZIP...: turns each archive's Python into bytecode, in place, which spares the phone compiling it
// at every start. Bytecode belongs to one version of Python, so the app's own does the work.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
const compile = python.runPython(`
import importlib.util, marshal, zipfile

UNCHECKED_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

def compile_archive():
    with zipfile.ZipFile("/in.zip") as given, zipfile.ZipFile("/out.zip", "w") as made:
        for name in given.namelist():
            data = given.read(name)
            if name.endswith(".py"):
                name, data = name + "c", UNCHECKED_HEADER + marshal.dumps(compile(data, name, "exec"))
            made.writestr(zipfile.ZipInfo(name), data)

compile_archive
`);
for (const path of process.argv.slice(2)) {
  python.FS.writeFile("/in.zip", readFileSync(path));
  compile();
  writeFileSync(path, python.FS.readFile("/out.zip"));
}
