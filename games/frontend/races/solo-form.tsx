import type { FormHTMLAttributes } from "preact";
import { PostForm } from "../common/post-form.tsx";

const RULES = [
  "variant",
  "worry_back",
  "undo",
  "time_limit",
  "winnable",
  "grade",
  "target",
  "restarts",
] as const;

/** Starts a solo game under the rules of `race`. Its children are its buttons. */
export function SoloForm(
  { race, children, ...attributes }: FormHTMLAttributes<HTMLFormElement> & { race: Api.Race },
) {
  return (
    <PostForm action="/solo/" {...attributes}>
      {children}
      {RULES.map((name) => (
        <input key={name} type="hidden" name={name} value={String(race[name] ?? "")} />
      ))}
    </PostForm>
  );
}
