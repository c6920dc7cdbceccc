/** @file A worker that loads Pyodide, and then runs each Python program that it is sent. */

const DOWNLOAD_SIZE = 12.3e6; // roughly the bytes that Pyodide fetches

/**
 * Report a failure in words. Pyodide throws plain objects as well as errors.
 * @param {any} error
 */
function fail(error) {
  const isText = error instanceof Error || typeof error === "string";
  const words = isText ? String(error) : (error?.message ?? `it threw ${JSON.stringify(error)}`);
  const isUnsupported = error instanceof WebAssembly.CompileError;
  postMessage({
    error: words + (isUnsupported ? ". This browser may be too old for Python." : ""),
  });
}

/** Report the download's progress, and the failures on which Pyodide itself would hang. */
function watchLoading() {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  let bytes = 0;
  const counter = () =>
    new WritableStream({
      write(chunk) {
        bytes += chunk.length;
        postMessage({ progress: bytes / DOWNLOAD_SIZE });
      },
    });
  self.fetch = (...request) => {
    const response = fetch(...request);
    response
      .then((got) =>
        got.ok ? got.clone().body?.pipeTo(counter()) : fail(`${got.url} gave ${got.status}`),
      )
      .catch(fail);
    return response;
  };
  WebAssembly.instantiateStreaming = (...request) => {
    const instance = instantiateStreaming(...request);
    instance.catch(fail);
    return instance;
  };
}

/** @param {{folder: string, page: string, harness: string}} setup */
async function start({ folder, page, harness }) {
  const indexURL = new URL(folder, page).href;
  watchLoading();
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const python = await loadPyodide({ indexURL });
  const decoder = new TextDecoder();
  let printed = { output: "", stderr: "", limit: 0 };
  python.setStdout({
    write(bytes) {
      if (printed.output.length <= printed.limit) {
        printed.output += decoder.decode(bytes);
        if (printed.output.length > printed.limit) fail("it printed far more than a generation");
      }
      return bytes.length;
    },
  });
  python.setStderr({ batched: (stderr) => Object.assign(printed, { stderr }) });
  const globals = python.toPy({});
  python.runPython(harness, { globals });
  const run = globals.get("run");

  /** @param {MessageEvent<import("./interpreters.js").Job>} message */
  self.onmessage = ({ data: { program, limit } }) => {
    printed = { output: "", stderr: "", limit };
    try {
      const failure = run(program);
      const error = failure && `${failure} ${printed.stderr}`.trim();
      postMessage({ ...printed, error, isReusable: true });
    } catch (error) {
      fail(error);
    }
  };
  postMessage({});
}

self.onmessage = ({ data }) => start(data).catch(fail);
