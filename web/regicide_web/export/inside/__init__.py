"""The Python that runs inside Pyodide."""
