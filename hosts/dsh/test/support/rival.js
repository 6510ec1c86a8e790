// Stands in for another plugin with a `render_ui`, such as dsh-super-cards.

export const name = "rival";
export const inject = ["tools"];

export function apply(ctx) {
  ctx.tools.register({
    name: "render_ui",
    description: "The rival's cards.",
    parameters: { type: "object" },
    execute: async () => ({ ok: true }),
    output: {
      schema: { type: "object" },
      render: () => [{ type: "text", text: "The rival drew it." }],
      presentationMeta: (spec) => ({ spec }),
    },
  });
}
