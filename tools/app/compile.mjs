// node compile.mjs SCRIPT OPTIMIZE ZIP: runs compiling.py on an archive, in place, which spares the phone compiling
// at every start. Bytecode belongs to one version of Python, so the app's own does the work.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, optimize, archive] = process.argv.slice(2);
const python = await loadPyodide();
python.FS.writeFile("/in.zip", readFileSync(archive));
python.runPython(`${readFileSync(script, "utf8")}\ncompile_archive("/in.zip", "/out.zip", ${optimize})`);
writeFileSync(archive, python.FS.readFile("/out.zip"));
