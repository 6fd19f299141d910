const alternatives = (schema) =>
  (schema.anyOf ?? (schema.type ? undefined : schema.oneOf))?.flatMap(alternatives) ??
  [schema.type ?? (schema.const && typeof schema.const)].flat().map((type) => ({ ...schema, type }));

/** A document with every reference written out, so that giving a schema a name is no change. */
function inlined(document) {
  const named = {};
  function inline(part) {
    if (typeof part !== "object" || part === null) return part;
    if (Array.isArray(part)) return part.map(inline);
    if (!part.$ref) return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, inline(value)]));
    named[part.$ref] ??= inline(document.components.schemas[part.$ref.split("/").at(-1)] ?? {});
    return named[part.$ref];
  }
  return inline(document);
}

/** Why `wide` refuses some value that `narrow` allows. With `keepsFields`, `narrow` must also still have `wide`'s fields. */
function gaps(narrow, wide, at, keepsFields) {
  return alternatives(narrow).flatMap((inner) => {
    const attempts = alternatives(wide)
      .filter(({ type }) => type === undefined || type === inner.type)
      .map((outer) => gapsOfOneType(inner, outer, at, keepsFields));
    return attempts.sort((a, b) => a.length - b.length)[0] ?? [`${at}: type ${inner.type}`];
  });
}

function gapsOfOneType(narrow, wide, at, keepsFields) {
  const found = [];
  const [narrowTag, wideTag] = [narrow, wide].map((schema) => schema.const ?? schema.enum?.join());
  if ((narrow.const ?? wide.const) !== undefined && narrowTag !== wideTag) found.push(`${at}: another schema`);
  // A response may bring a new word, such as a new solver's name. A request must keep every old one.
  const [older, newer] = keepsFields ? [wide, narrow] : [narrow, wide];
  const isTag = /problem\+json\.(code|status)$|^Problem\.status$/.test(at);
  if (
    newer.enum &&
    !isTag &&
    !(older.enum ?? (older.const && [older.const]))?.every((word) => newer.enum.includes(word))
  )
    found.push(`${at}: words`);
  for (const limit of ["minimum", "minLength", "minItems"])
    if (wide[limit] > (narrow[limit] ?? -Infinity)) found.push(`${at}: ${limit}`);
  for (const limit of ["maximum", "maxLength", "maxItems"])
    if (wide[limit] < (narrow[limit] ?? Infinity)) found.push(`${at}: ${limit}`);
  for (const name of wide.required ?? []) if (!narrow.required?.includes(name)) found.push(`${at}.${name}: required`);
  for (const name of Object.keys(older.properties ?? {})) {
    // An optional field that a response never has need not be described.
    if (keepsFields && name === "current" && !newer.properties?.current && !newer.properties?.status.enum.includes(409))
      continue;
    if (newer.properties?.[name])
      found.push(...gaps(narrow.properties[name], wide.properties[name], `${at}.${name}`, keepsFields));
    else found.push(`${at}.${name}: gone`);
  }
  return narrow.items && wide.items ? [...found, ...gaps(narrow.items, wide.items, `${at}[]`, keepsFields)] : found;
}

const bodyOf = (operation) => operation.requestBody?.content["application/json"].schema ?? {};

/** A poll or a problem shows a later game only to a client that asks about one, so no older client meets it there. */
function withoutLaterGames(current, released) {
  const views = Object.entries(current.paths)
    .filter(([path]) => /^\/v1\/\w+\/\{id\}$/.test(path) && !released.paths[path])
    .map(([, { get }]) => get.responses[200].content["application/json"].schema.$ref);
  const isOfThen = (schema) => !views.includes((schema.properties?.view ?? schema).$ref);
  return JSON.parse(JSON.stringify(current), (key, value) =>
    /^(any|one)Of$/.test(key) ? value.filter(isOfThen) : value,
  );
}

/** All that would break a client written against the `released` OpenAPI document. Additions break nothing. */
export function breakingChanges(older, newer) {
  const [released, current] = [older, withoutLaterGames(newer, older)].map(inlined);
  const inOperations = Object.entries(released.paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, before]) => {
      const at = `${method} ${path}`;
      const after = current.paths[path]?.[method];
      if (after?.operationId !== before.operationId) return [`${at}: gone`];
      const parameters = before.parameters.flatMap(({ name, schema }) => {
        const kept = after.parameters.find((parameter) => parameter.name === name);
        return kept ? gaps(schema, kept.schema, `${at} ${name}`, false) : [`${at} ${name}: gone`];
      });
      const responses = Object.entries(before.responses).flatMap(([status, { content = {} }]) =>
        after.responses[status]
          ? Object.entries(content).flatMap(([type, { schema }]) =>
              gaps(after.responses[status].content[type]?.schema ?? {}, schema, `${at} ${status} ${type}`, true),
            )
          : [`${at}: ${status}`],
      );
      return [...gaps(bodyOf(before), bodyOf(after), at, false), ...parameters, ...responses];
    }),
  );
  const inResponses = Object.entries(released.components.schemas).flatMap(([name, schema]) =>
    gaps(current.components.schemas[name] ?? {}, schema, name, true),
  );
  return [...inOperations, ...inResponses];
}
