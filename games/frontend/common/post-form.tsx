import type { FormHTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import { csrfToken } from "../live/api.ts";

/** A form that posts to one of Django's views. */
export function PostForm({ children, ...attributes }: FormHTMLAttributes<HTMLFormElement>) {
  // The server takes equal posts for one double tap, so those of different visits must differ.
  const [visit] = useState(Math.random);
  return (
    <form method="post" {...attributes}>
      <input type="hidden" name="csrfmiddlewaretoken" value={csrfToken()} />
      <input type="hidden" name="visit" value={visit} />
      {children}
    </form>
  );
}
