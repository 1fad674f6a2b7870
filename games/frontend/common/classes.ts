/** Joins class names, and leaves out those that do not apply: `classes("row", isOwn && "you")`. */
export const classes = (...names: (string | false | undefined)[]) =>
  names.filter(Boolean).join(" ");
