/** An item's size as DynamoDB bills it: names, values, and a few bytes for numbers and nesting. */
export function itemBytes(item = {}) {
  const numberBytes = (digits) => Math.ceil(digits.replace(/^0+|0+$/g, "").length / 2) + 1;
  const valueBytes = ({ S, N, B, NS, M }) => {
    if (M) return 3 + Object.keys(M).length + itemBytes(M);
    if (NS) return NS.reduce((sum, digits) => sum + numberBytes(digits), 0);
    return N ? numberBytes(N) : Buffer.byteLength(S ?? B, B ? "base64" : "utf8");
  };
  return Object.entries(item).reduce((sum, [name, value]) => sum + name.length + valueBytes(value), 0);
}

const bytesOf = ({ input, output }) =>
  (output.Items ?? [input.Item ?? output.Item ?? output.Attributes]).reduce((sum, item) => sum + itemBytes(item), 0);

/** What `work` asked of the table: its calls, the largest one's bytes, and the units that they are billed as. */
export async function metered(proxy, work) {
  proxy.calls.length = 0;
  await work();
  // A local server notes now and then that it is running, whatever it is asked.
  const calls = proxy.calls.filter(({ input }) => input.Item?.pk.S !== "server");
  const units = (operations, size) =>
    calls
      .filter(({ operation }) => operations.test(operation))
      .reduce((sum, call) => sum + Math.max(1, Math.ceil(bytesOf(call) / size)), 0);
  return {
    calls: calls.map(({ operation }) => operation.replace("Item", "")).join(" "),
    bytes: Math.max(0, ...calls.map(bytesOf)),
    reads: units(/Get|Query/, 4096),
    writes: units(/Put|Update/, 1024),
  };
}
