// Finds the places in a JSON Schema that take free text, and puts text there.

const types = (schema) => [schema.type ?? []].flat();
const resolve = (schema, root) => (schema.$ref ? schema.$ref.split("/").slice(1).reduce((node, key) => node[key], root) : schema);
const forms = (schema, root) => [schema, ...(schema.anyOf ?? schema.oneOf ?? [])].map((form) => resolve(form, root));

/**
 * Every text position, as a list of `{ key, schema }` steps; a list's key is 0. Blocks inside
 * other things are left to their own schemas, and a recursive shape is entered once.
 */
export function textPositions(schema, root = schema, steps = []) {
  return forms(schema, root).flatMap((form) => {
    const here = steps.length ? steps.with(-1, { key: steps.at(-1).key, schema: form }) : steps;
    const inner = [...Object.entries(form.properties ?? {}), ...(form.items ? [[0, form.items]] : [])];
    const fresh = inner.filter(([key]) => key !== "blocks" && (key === 0 || steps.every((step) => step.key !== key)));
    const isText = types(form).includes("string") && !form.enum && !("const" in form);
    return [...(isText ? [here] : []), ...fresh.flatMap(([key, field]) => textPositions(field, root, [...here, { key }]))];
  });
}

/** The least value that fits `schema`. */
function least(schema, root) {
  const [form] = forms(schema, root);
  if (form.enum || "const" in form) return form.const ?? form.enum[0];
  if (form.properties) return Object.fromEntries((form.required ?? []).map((key) => [key, least(form.properties[key], root)]));
  if (form.items) return [least(form.items, root)];
  return types(form).includes("string") ? "a" : (form.minimum ?? 1);
}

/** The keys that lead to the text which `value` has at a position, if it has any. */
function find(value, [step, ...rest]) {
  if (!step) return typeof value === "string" ? [] : undefined;
  if (typeof value !== "object" || value === null) return undefined;
  for (const key of step.key === 0 ? Object.keys(value) : [step.key]) {
    const keys = find(value[key], rest);
    if (keys) return [key, ...keys];
  }
}

/**
 * One of `samples` with `change(text)` at a position. Text that a sample has there is changed wherever it
 * occurs, so that ids still match. If none has any, every sample is returned, with the position added.
 */
export function withText(samples, steps, root, change) {
  for (const sample of samples) {
    const old = find(sample, steps)?.reduce((node, key) => node[key], sample);
    if (old !== undefined) return [JSON.parse(JSON.stringify(sample), (key, value) => (value === old && key !== "type" ? change(old) : value))];
  }
  return samples.map((sample) => {
    const copy = structuredClone(sample);
    const descend = (node, { key, schema }, index) => {
      const isList = steps[index + 1].key === 0;
      if (typeof node[key] !== "object" || node[key] === null || Array.isArray(node[key]) !== isList) node[key] = isList ? [] : least({ properties: {}, ...schema, items: undefined }, root);
      return node[key];
    };
    steps.slice(0, -1).reduce(descend, copy)[steps.at(-1).key] = change("");
    return copy;
  });
}
