// Drives a search through a small game tree, and notes what it asks of each position.

{
  /** A misspelt name would be `undefined`, and quietly count as false. */
  const strict = (position) =>
    new Proxy(position, {
      get(target, name) {
        if (name in target || typeof name === "symbol" || name === "then") return target[name];
        throw new TypeError(`a position has no ${name}`);
      },
    });

  const described = ({ children, kind, score }) => `<position: ${children.length ? kind : "over"}, score ${score}>`;

  function positionsOf(student, nodes, asked) {
    const ask = (what, number) => {
      student.checkTime();
      asked.set(`${what} ${number}`, [what, number]);
    };
    const positions = nodes.map((node, number) =>
      strict({
        isOver: !node.children.length,
        isMax: node.kind === "max",
        isChance: node.kind === "chance",
        probability: node.probability ?? 1,
        children: () => (ask("children", number), node.children.map((child) => positions[child])),
        score: () => (ask("score", number), node.score),
        toString: () => described(node),
        toJSON: () => described(node),
      }),
    );
    return positions;
  }

  kit.driver.answer = (student, { nodes, depth, function: name }) => {
    const asked = new Map();
    const value = student.number(student.call(name, positionsOf(student, nodes, asked)[0], depth));
    return { value, asked: [...asked.values()] };
  };
}
