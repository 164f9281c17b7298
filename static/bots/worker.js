// Runs one bot, or one solution of an exercise. It is served with a policy under which it can load
// nothing and reach nobody, so the page hands it all that it needs. See playground/bots/views/files.py.

"use strict";
{
  /** @typedef {import("./types.js").BotError} BotError */
  /** @typedef {(line: string) => unknown} Answer */
  /**
   * @typedef {object} Runtime
   * @property {(text: string, settings: object, seed?: number) => Answer} start
   * @property {(error: any) => BotError} explain
   */

  const [BURST_LINES, LINES_PER_SECOND, LINES_BEFORE_ERROR] = [300, 100, 20];
  const [LINE_CHARACTERS, ANSWER_CHARACTERS, TRACE_LINES] = [2000, 100, 8];
  // An answer with candidates is longer, and plain ASCII.
  const WEIGHED = /^[ -~]{1,1900}$/;
  // What a policy does not cover: the site's storage, and ways to talk to its pages.
  const WITHHELD = ["indexedDB", "caches", "BroadcastChannel", "Notification", "postMessage"];
  const WITHHELD_OF_NAVIGATOR = ["storage", "storageBuckets", "locks", "serviceWorker"];

  const SIGINT = 2;
  // Python asks for signals very often, and reading the clock is slow.
  const ASKS_PER_CLOCK_READING = 64;

  /** @type {any} */
  const scope = globalThis;
  const now = performance.now.bind(performance);
  /** @param {string} code */
  const evaluate = (code) => (0, eval)(code);
  /** @type {(message: object) => void} */
  let tell = () => {};

  /**
   * @param {object} owner
   * @param {string[]} names
   */
  function withhold(owner, names) {
    for (let each = owner; each; each = Object.getPrototypeOf(each)) {
      for (const name of names) Reflect.deleteProperty(each, name);
    }
  }

  /** Sends lines at once, since an endless loop may follow, but not faster than a page can bear. */
  const printer = {
    allowance: BURST_LINES,
    since: now(),
    skipped: 0,
    /** @type {string[]} */
    held: [],

    /** @param {string} whole */
    print(whole) {
      const [text, time] = [whole.slice(0, LINE_CHARACTERS), now()];
      const earned = ((time - this.since) * LINES_PER_SECOND) / 1000;
      [this.allowance, this.since] = [Math.min(BURST_LINES, this.allowance + earned), time];
      this.held.push(text);
      if (this.held.length > LINES_BEFORE_ERROR) {
        this.held.shift();
        this.skipped += 1;
      }
      if (this.allowance >= this.held.length) this.flush();
    },

    flush() {
      if (this.held.length) tell({ printed: this.held, skipped: this.skipped });
      this.allowance -= this.held.length;
      [this.held, this.skipped] = [[], 0];
    },
  };

  /**
   * Stands in for Pyodide's interrupt buffer, whose first cell Python polls. The page cannot write
   * to a real one, since plain HTTP has no shared memory. An interrupt leaves Python loaded.
   */
  const alarm = {
    due: Infinity,
    hasRung: false,
    asks: 0,

    /** @param {number} due */
    set(due) {
      [this.due, this.hasRung] = [due, false];
    },
    get 0() {
      if (++this.asks % ASKS_PER_CLOCK_READING || now() < this.due) return 0;
      [this.due, this.hasRung] = [Infinity, true];
      return SIGINT;
    },
    set 0(_cleared) {},
  };

  /** @param {unknown} value */
  function shown(value) {
    if (typeof value !== "object" || value instanceof Error) return String(value);
    try {
      return JSON.stringify(value, (_key, each) =>
        each instanceof Map || each instanceof Set ? [...each] : each,
      );
    } catch {
      return String(value);
    }
  }

  /**
   * Only an uncaught error says where the parser stopped.
   * @param {any} error
   */
  function lineOfSyntaxError(error) {
    let line = error.lineNumber ?? error.line ?? null;
    /** @param {ErrorEvent} event */
    const note = (event) => (line ??= event.lineno);
    addEventListener("error", note);
    scope.reportError?.(error);
    removeEventListener("error", note);
    return line;
  }

  /**
   * `Math.random` takes no seed. This hashes a counter instead.
   * @param {number} seed
   */
  function randomFrom(seed) {
    /** @param {number} bits */
    const mixed = (bits) => Math.imul(bits ^ (bits >>> 16), 0x45d9f3b);
    let count = mixed(mixed(seed + 1));
    return () => (mixed(mixed(mixed((count = (count + 1) | 0)))) >>> 0) / 2 ** 32;
  }

  /**
   * @param {import("./types.js").Setup} setup
   * @returns {Runtime}
   */
  function javascript({ kit }) {
    for (const name of ["log", "info", "debug", "warn", "error", "table"]) {
      scope.console[name] = (/** @type {unknown[]} */ ...values) =>
        printer.print(values.map(shown).join(" "));
    }
    evaluate(kit["kit.js"]);
    const { answer, settings: known = {}, start } = scope.kit;
    return {
      start(text, settings, seed) {
        Object.assign(known, settings);
        if (seed !== undefined) Math.random = randomFrom(seed);
        if (start) return start(text, lineOfSyntaxError);
        const last = 'typeof choose === "function" && choose';
        const choose = evaluate(`${text}\n;${last}\n//# sourceURL=bot.js`);
        if (!choose) throw new ReferenceError("the bot needs a function named choose");
        return (line) => answer(choose, line);
      },
      explain(error) {
        const calls = [...String(error?.stack).matchAll(/^(.*[ (@])bot\.js:(\d+):\d+(\)?)$/gm)];
        const trace = calls.map(([, before, line, after]) => `${before}bot.js:${line}${after}`);
        const unparsed = error instanceof SyntaxError && !calls.length;
        const line = unparsed ? lineOfSyntaxError(error) : Number(calls[0]?.[2]) || null;
        return { message: shown(error), line, trace: trace.slice(0, TRACE_LINES) };
      },
    };
  }

  /**
   * @param {Record<string, Blob>} files
   * @returns {Promise<any>}
   */
  async function startPyodide(files) {
    const blocked = scope.fetch;
    scope.fetch = async (/** @type {URL | string} */ url) =>
      new Response(files[String(url).split("/").at(-1) ?? ""]);
    for (const name of ["pyodide.asm.js", "pyodide.js"]) evaluate(await files[name].text());
    const print = printer.print.bind(printer);
    const options = { indexURL: "/", stdin: () => null, stdout: print, stderr: print };
    const pyodide = await scope.loadPyodide(options);
    scope.fetch = blocked;
    return pyodide;
  }

  /**
   * @param {import("./types.js").Setup} setup
   * @returns {Promise<Runtime>}
   */
  async function python({ kit, python: files, touchPoints }) {
    // Pyodide avoids a crash of iPadOS 18 if it sees an iPad, but a worker's navigator hides that.
    Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });
    const pyodide = await startPyodide(files ?? {});
    for (const [name, text] of Object.entries(kit)) {
      const path = `${pyodide.FS.cwd()}/${name}`;
      pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      pyodide.FS.writeFile(path, text);
    }
    const { start } = pyodide.pyimport("run");
    pyodide.setInterruptBuffer(alarm);
    /** @type {any} */
    let answer;
    return {
      start(text, settings, seed) {
        answer?.destroy();
        answer = null;
        return (answer = start(text, JSON.stringify(settings), seed));
      },
      explain(error) {
        if (error?.name !== "PythonError") {
          return { message: String(error), line: null, trace: [], fatal: true };
        }
        const lines = String(error.message).trimEnd().split("\n");
        const places = lines.map((each) =>
          Number(/^ {2}File "bot\.py", line (\d+)/.exec(each)?.[1]),
        );
        const last = lines.findLastIndex((each) => each.startsWith("  ")) + 1;
        const first = places.findIndex(Boolean);
        return {
          message: lines.slice(last).join("\n"),
          line: places.findLast(Boolean) ?? null,
          trace: first < 0 ? [] : lines.slice(first, last).slice(-TRACE_LINES),
        };
      },
    };
  }

  /**
   * @param {Runtime} runtime
   * @returns {(event: MessageEvent<import("./types.js").Task>) => Promise<void>}
   */
  function serve(runtime) {
    /** @type {Answer} */
    let answer;
    return async ({ data: { start, line, seconds, isWhole } }) => {
      const began = now();
      alarm.set(began + 1000 * seconds);
      try {
        if (start) answer = runtime.start(start.text, start.settings, start.seed);
        const action = line === undefined ? "" : shown(await answer(line));
        const cut = [...action.slice(0, ANSWER_CHARACTERS)].join("").replace(/\p{Cs}/gu, "?");
        const sent = isWhole || WEIGHED.test(action) ? action : cut;
        tell({ action: sent, seconds: (now() - began) / 1000, isInterrupted: alarm.hasRung });
      } catch (thrown) {
        const error = runtime.explain(thrown);
        error.message = error.message.slice(0, LINE_CHARACTERS);
        printer.flush();
        tell({ failure: alarm.hasRung ? "timeout" : "crash", error, seconds: (now() - began) / 1000 });
      }
      alarm.set(Infinity);
    };
  }

  /** @param {MessageEvent<import("./types.js").Setup>} event */
  async function begin({ data: setup, ports: [port] }) {
    tell = port.postMessage.bind(port);
    withhold(scope, WITHHELD);
    withhold(navigator, WITHHELD_OF_NAVIGATOR);
    try {
      port.onmessage = serve(setup.python ? await python(setup) : javascript(setup));
      setInterval(() => printer.flush(), 250);
      tell({});
    } catch (error) {
      tell({ failure: "crash", error: { message: String(error), line: null, trace: [] } });
    }
  }

  addEventListener("message", begin, { once: true });
  // The bot's errors are shown to its author, and are no fault of the page.
  addEventListener("error", (event) => event.preventDefault());
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    printer.print(String(event.reason));
  });
}
