// Pyodide refuses a classic worker, in which it could not import its own module. Here that module
// is bundled in, so the refusal is needless. This must run before Pyodide's code does.
Object.assign(self, { importScripts: undefined });
