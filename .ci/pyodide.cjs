// Runs a Python module in Pyodide: node pyodide.cjs FOLDER:FOLDER... MODULE [ARGUMENT...]
const { loadPyodide } = require("pyodide");

const [path, ...argv] = process.argv.slice(2);

loadPyodide()
  .then((pyodide) => {
    const folders = path.split(":").map((folder, place) => {
      pyodide.mountNodeFS(`/mnt/${place}`, folder);
      return `/mnt/${place}`;
    });
    pyodide.runPython(`
import runpy, sys
sys.dont_write_bytecode = True
sys.path[:0], sys.argv = ${JSON.stringify(folders)}, ${JSON.stringify(argv)}
runpy.run_module(sys.argv[0], run_name="__main__")`);
  })
  .catch((error) => {
    console.error(error.message);
    process.exit(1);
  });
