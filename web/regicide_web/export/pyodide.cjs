// Runs a Python module in Pyodide: node pyodide.cjs PYODIDE MODULE FOLDER...
const [pyodide, name, ...folders] = process.argv.slice(2);

globalThis.require = require; // Or Pyodide imports a WebSocket package, which nothing here uses.
require(`${pyodide}/pyodide.js`)
  .loadPyodide({ indexURL: pyodide, env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" } })
  .then((python) => {
    const mounted = folders.map((folder, place) => {
      python.mountNodeFS(`/mnt/${place}`, folder);
      return `/mnt/${place}`;
    });
    python.runPython(`
import runpy, sys
sys.path += ${JSON.stringify(mounted)}
runpy.run_module(${JSON.stringify(name)}, run_name="__main__")`);
  })
  .catch((error) => {
    console.error(error.message);
    process.exit(1);
  });
