// Runs a student's code on an exercise's cases. It takes the same requests as run.py does.
// The exercise's driver follows, and sets `kit.driver`.

"use strict";
{
  const [MAX_CHARACTERS, MAX_PRINTED, LARGEST, LOADING_SECONDS] = [1000, 15000, 1e300, 2];
  const kit = { settings: {}, driver: {}, start };
  Object.assign(globalThis, { kit });

  class Stop extends Error {
    constructor(kind, detail = "", line = null) {
      super(kind);
      Object.assign(this, { kind, detail, ownLine: line });
    }
  }

  const camelCase = (name) => name.replace(/_([a-z])/g, (_all, letter) => letter.toUpperCase());
  const clipped = (text) => text.slice(0, MAX_CHARACTERS).replace(/\p{Cs}/gu, "?");

  /** Code that was written as a module needs no exports here. Its lines keep their numbers. */
  const withoutExports = (text) => text.replace(/^export +(default +)?/gm, "");

  function shown(value) {
    if (typeof value !== "object" || value instanceof Error || value instanceof Promise) return String(value);
    try {
      return String(JSON.stringify(value, (_key, each) => (each instanceof Map || each instanceof Set ? [...each] : each)));
    } catch {
      return Object.prototype.toString.call(value);
    }
  }

  /** The student's code, as a driver uses it. Functions go by the names that Python gives them. */
  class Student {
    /** For whatever the driver keeps between requests. */
    kept = {};
    function = "";
    deadline = Infinity;
    find = () => undefined;

    constructor(text) {
      this.text = text;
    }

    need(name) {
      this.function = name;
      const found = this.find(camelCase(name));
      if (typeof found !== "function") throw new Stop("missing");
      return found;
    }

    call(name, ...given) {
      return this.need(name)(...given);
    }

    /** Stops unless the value, which the last function gave, is a finite number. */
    number(value) {
      if (value === undefined || value === null) throw this.stop("nothing");
      if (typeof value !== "number") throw this.stop("not-number", value);
      if (Number.isNaN(value)) throw this.stop("nan");
      if (Math.abs(value) > LARGEST) throw this.stop("infinite");
      return value;
    }

    /** To be thrown. It points at the last function, and shows what that gave. */
    stop(kind, ...got) {
      const definition = new RegExp(`\\b(function|const|let|var)\\s+${camelCase(this.function)}\\b`);
      const line = this.text.split("\n").findIndex((each) => definition.test(each)) + 1;
      const detail = got.map((each) => (typeof each === "string" ? JSON.stringify(each) : shown(each)));
      return new Stop(kind, detail.join(", "), line || null);
    }

    /** A loop that calls nothing of ours can only be stopped from outside. */
    checkTime() {
      if (Date.now() > this.deadline) throw new Stop("timeout");
    }
  }

  /** Innermost first. */
  const linesOf = (error) => [...String(error?.stack).matchAll(/\bbot\.js:(\d+)/g)].map(([, line]) => Number(line));

  function described(error) {
    const lines = linesOf(error);
    const line = lines[0] ?? null;
    if (error instanceof Stop) return { kind: error.kind, line: error.ownLine ?? line, detail: clipped(error.detail) };
    if (/call stack size|too much recursion/i.test(error?.message)) {
      return { kind: "recursion", line: lines.at(-1) ?? null, detail: "" };
    }
    return { kind: "crash", line, detail: clipped(shown(error)) };
  }

  /**
   * The student's code, freshly loaded, as a function from a request to its reply.
   * @param {string} text
   * @param {(error: SyntaxError) => number | null} [lineOfSyntaxError] which each engine tells in its own way
   */
  function start(text, lineOfSyntaxError = () => null) {
    const student = new Student(text);
    let [printed, stop] = [[], null];

    function print(...values) {
      student.checkTime();
      const last = printed.length - 1;
      if (printed[last].length >= MAX_CHARACTERS || printed.reduce((sum, each) => sum + each.length, 0) >= MAX_PRINTED) return;
      printed[last] = clipped(`${printed[last]}${values.map(shown).join(" ")}\n`);
    }

    function watched(work) {
      printed.push("");
      try {
        return work();
      } catch (error) {
        stop = { ...described(error), function: student.function };
        if (!(error instanceof SyntaxError) || stop.line) return undefined;
        const line = lineOfSyntaxError(error);
        stop = { ...stop, kind: "syntax", line: line && Math.min(line, text.trimEnd().split("\n").length) };
        return undefined;
      }
    }

    function answersTo(cases) {
      const answers = [];
      for (const each of cases) {
        const answer = watched(() => kit.driver.answer(student, each));
        if (stop) break;
        answers.push(answer);
      }
      return answers;
    }

    for (const name of ["log", "info", "debug", "warn", "error", "table"]) console[name] = print;
    student.deadline = Date.now() + 1000 * LOADING_SECONDS;
    watched(() => {
      // The block keeps the names of one attempt from the next, and `eval` finds a `const` too.
      const finder = '(name$) => eval(`typeof ${name$} === "function" && ${name$}`)';
      student.find = (0, eval)(`((module, exports) => {{${withoutExports(text)}\n;return ${finder}}})({ exports: {} }, {})\n//# sourceURL=bot.js`);
    });
    const loading = { printed: printed[0], stop };

    return (line) => {
      const request = JSON.parse(line);
      [printed, stop] = [[loading.printed], loading.stop];
      student.deadline = Date.now() + 1000 * (request.seconds ?? Infinity);
      const missing = request.functions?.find((name) => !student.find(camelCase(name)));
      if (missing) stop ??= { kind: "missing", function: missing };
      if (stop) return JSON.stringify({ stop: { ...stop, is_loading: true }, printed });
      const found = request.call
        ? { result: watched(() => kit.driver[request.call](student, request)) }
        : { answers: answersTo(request.cases) };
      return JSON.stringify({ ...found, stop, printed });
    };
  }
}
